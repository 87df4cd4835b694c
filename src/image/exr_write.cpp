/* Writing one scan-line part, with lossless ZIP compression. */
#include <cstdio>

extern "C" {
#include "base/progress.h"
#include "image/codec.h"
}

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfOutputFile.h>
#include <half.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <system_error>
#include <vector>

namespace {

constexpr int32_t band_rows = 256;
constexpr const char *color_names[] = {"R", "G", "B", "A"};

class file_stream : public Imf::OStream {
  public:
    explicit file_stream(FILE *file) : Imf::OStream("output"), file_(file) {}

    void write(const char bytes[], int count) override {
        const auto size = static_cast<size_t>(count);
        require(std::fwrite(bytes, 1, size, file_) == size);
    }
    uint64_t tellp() override {
        return static_cast<uint64_t>(ftello(file_));
    }
    void seekp(uint64_t position) override {
        require(fseeko(file_, static_cast<off_t>(position), SEEK_SET) == 0);
    }

  private:
    static void require(bool success) {
        if (!success) {
            throw std::system_error(errno, std::generic_category());
        }
    }

    FILE *file_;
};

Imath::Box2i box_of(image_window window) {
    return {{window.x, window.y}, {window.x + window.width - 1, window.y + window.height - 1}};
}

/* The library does not convert on writing, so half samples go through `halves`. */
void write_band(Imf::OutputFile &file, const io_image &image, image_encoding encoding, int32_t row,
                std::vector<half> &halves) {
    const int32_t rows = std::min(band_rows, image.height - row);
    const Imath::Box2i band = box_of({image.x, image.y + row, image.width, rows});
    const float *floats = image_pixel(&image, 0, row);
    const bool as_half = encoding.storage == IMAGE_HALF;
    if (as_half) {
        halves.assign(floats, static_cast<const float *>(image_pixel(&image, 0, row + rows)));
    }
    const auto channels = static_cast<size_t>(image.channels);
    Imf::FrameBuffer buffer;
    for (size_t slot = 0; slot < channels; slot++) {
        buffer.insert(
            color_names[slot],
            as_half ? Imf::Slice::Make(Imf::HALF, &halves[slot], band, channels * sizeof(half))
                    : Imf::Slice::Make(Imf::FLOAT, &floats[slot], band, channels * sizeof(float)));
    }
    if (encoding.depth != nullptr) {
        buffer.insert("Z", Imf::Slice::Make(Imf::FLOAT, image_pixel(encoding.depth, 0, row), band));
    }
    file.setFrameBuffer(buffer);
    file.writePixels(rows);
}

} // namespace

bool codec_write_exr(FILE *file, const io_image *image, image_encoding encoding,
                     io_error *error) try {
    if (ftello(file) != 0) {
        return io_fail(error, "EXR needs a file of its own, not a pipe or a terminal");
    }
    Imf::Header header(box_of(image->display),
                       box_of({image->x, image->y, image->width, image->height}),
                       image->pixel_aspect);
    header.zipCompressionLevel() = 1; /* much faster, and floats compress little better above it */
    const Imf::Channel color(encoding.storage == IMAGE_HALF ? Imf::HALF : Imf::FLOAT);
    for (int32_t slot = 0; slot < image->channels; slot++) {
        header.channels().insert(color_names[slot], color);
    }
    if (encoding.depth != nullptr) {
        header.channels().insert("Z", Imf::Channel(Imf::FLOAT));
    }
    file_stream stream(file);
    Imf::OutputFile output(stream, header);
    std::vector<half> halves;
    progress meter = progress_start("writing EXR");
    for (int32_t row = 0; row < image->height; row += band_rows) {
        progress_update(&meter, static_cast<double>(row) / image->height);
        write_band(output, *image, encoding, row, halves);
    }
    progress_finish(&meter);
    return true;
} catch (const std::exception &cause) {
    return io_fail(error, "%s", cause.what());
}
