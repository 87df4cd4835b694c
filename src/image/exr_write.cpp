/* Writing EXR: a new file of one ZIP part, or a copy of the original with one layer replaced. */
#include <cstdio>

extern "C" {
#include "base/progress.h"
#include "image/codec.h"
#include "image/exr.h"
}

#include <ImfChannelList.h>
#include <ImfDeepScanLineInputPart.h>
#include <ImfDeepScanLineOutputPart.h>
#include <ImfDeepTiledInputPart.h>
#include <ImfDeepTiledOutputPart.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <ImfTiledInputPart.h>
#include <ImfTiledOutputPart.h>
#include <half.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <deque>
#include <memory>
#include <string>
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

/* The rows of one part that are on their way from the image, or from the original, to the file. */
class band {
  public:
    band(const Imf::Header &header, int32_t first_row, int32_t rows)
        : header_(header), box_(header.dataWindow()), first_row_(first_row) {
        box_.min.y += first_row;
        box_.max.y = std::min(box_.max.y, box_.min.y + rows - 1);
    }

    /* The library does not convert on writing, so halves are made here. */
    void take(const std::string &name, const io_image &image, int32_t slot) {
        char *to = add(name);
        const bool as_half = header_.channels()[name].type == Imf::HALF;
        const float *from = image_pixel(&image, 0, first_row_) + slot;
        for (size_t i = 0; i < pixels(); i++, from += image.channels, to += sizeof(float)) {
            const half narrow(as_half ? *from : 0.0f);
            as_half ? std::memcpy(to, &narrow, sizeof narrow) : std::memcpy(to, from, sizeof *from);
        }
    }

    void take_the_rest(Imf::InputPart original) {
        Imf::FrameBuffer rest;
        for (auto entry = header_.channels().begin(); entry != header_.channels().end(); ++entry) {
            if (buffer.findSlice(entry.name()) == nullptr) {
                add(entry.name());
                rest.insert(entry.name(), buffer[entry.name()]);
            }
        }
        original.setFrameBuffer(rest);
        if (rest.begin() != rest.end()) {
            original.readPixels(box_.min.y, box_.max.y);
        }
    }

    int32_t rows() const {
        return box_.max.y - box_.min.y + 1;
    }

    Imf::FrameBuffer buffer;

  private:
    size_t width() const {
        return static_cast<size_t>(box_.max.x - box_.min.x) + 1;
    }
    size_t pixels() const {
        return width() * static_cast<size_t>(rows());
    }

    /* Every sample gets four bytes. A subsampled channel may start a row early. */
    char *add(const std::string &name) {
        const Imf::Channel &channel = header_.channels()[name];
        char *bytes = store_.emplace_back((pixels() + width()) * sizeof(float)).data();
        buffer.insert(name, Imf::Slice::Make(channel.type, bytes, box_, sizeof(float),
                                             width() * sizeof(float), channel.xSampling,
                                             channel.ySampling));
        return bytes;
    }

    const Imf::Header &header_;
    Imath::Box2i box_;
    int32_t first_row_;
    std::deque<std::vector<char>> store_;
};

struct job {
    const io_image &image;
    image_encoding encoding;
    std::vector<std::string> names; /* of the image's channels in the file */
    std::unique_ptr<Imf::MultiPartInputFile> original;
    std::vector<Imf::Header> headers;
    int32_t part;
};

void plan_new_file(job &work) {
    const io_image &image = work.image;
    work.headers.emplace_back(box_of(image.display),
                              box_of({image.x, image.y, image.width, image.height}),
                              image.pixel_aspect);
    work.headers[0].setType(Imf::SCANLINEIMAGE);
    work.names.assign(color_names, color_names + image.channels);
    if (work.encoding.depth != nullptr) {
        work.headers[0].channels().insert("Z", Imf::Channel(Imf::FLOAT));
    }
}

/* Fog has a colour, so a grey layer's Y gives way to R, G and B. */
void replace_grey(Imf::Header &header, std::vector<std::string> &names) {
    const std::string grey = names[0];
    Imf::ChannelList kept;
    for (auto entry = header.channels().begin(); entry != header.channels().end(); ++entry) {
        if (entry.name() != grey) {
            kept.insert(entry.name(), entry.channel());
        }
    }
    header.channels() = kept;
    for (size_t c = 0; c < 3; c++) {
        names[c] = grey.substr(0, grey.size() - 1) + color_names[c];
    }
}

/* The count changes with the compression. Header::erase would leak the attribute. */
Imf::Header without_chunk_count(const Imf::Header &header) {
    Imf::Header copy;
    for (auto entry = header.begin(); entry != header.end(); ++entry) {
        if (std::string(entry.name()) != "chunkCount") {
            copy.insert(entry.name(), entry.attribute());
        }
    }
    return copy;
}

bool plan_copy(job &work, io_error *error) {
    exr_file file;
    const exr_channel *channels[4];
    if (!exr_open(&file, work.encoding.original, error)) {
        return false;
    }
    const std::unique_ptr<exr_file, void (*)(exr_file *)> closer(&file, exr_close);
    if (!exr_find_layer(&file, work.image.name, channels, error)) {
        return false;
    }
    work.original = std::make_unique<Imf::MultiPartInputFile>(work.encoding.original);
    work.part = channels[0]->part;
    for (int32_t part = 0; part < work.original->parts(); part++) {
        work.headers.push_back(without_chunk_count(work.original->header(part)));
    }
    for (int32_t slot = 0; slot < work.image.channels; slot++) {
        work.names.emplace_back(channels[slot]->name);
    }
    Imf::Header &header = work.headers[static_cast<size_t>(work.part)];
    if (channels[1] == channels[0]) {
        replace_grey(header, work.names);
    }
    if (exr_is_lossy(header.compression())) {
        header.compression() = Imf::ZIP_COMPRESSION; /* or its other channels would lose more */
    }
    if (header.hasTileDescription() && header.tileDescription().mode != Imf::ONE_LEVEL) {
        header.tileDescription().mode = Imf::ONE_LEVEL;
        io_warn("the smaller levels of %s are left out, since they hold no fog",
                work.encoding.original);
    }
    return true;
}

void write_own_part(Imf::MultiPartOutputFile &file, const job &work) {
    const Imf::Header &header = file.header(work.part);
    const bool is_tiled = header.type() == Imf::TILEDIMAGE;
    const int32_t rows =
        is_tiled ? static_cast<int32_t>(header.tileDescription().ySize) : band_rows;
    const int32_t count = (work.image.height + rows - 1) / rows;
    progress meter = progress_start("writing EXR");
    for (int32_t done = 0; done < count; done++) {
        progress_update(&meter, static_cast<double>(done) / count);
        const int32_t index = header.lineOrder() == Imf::DECREASING_Y ? count - 1 - done : done;
        band next(header, index * rows, rows);
        for (int32_t slot = 0; slot < work.image.channels; slot++) {
            next.take(work.names[static_cast<size_t>(slot)], work.image, slot);
        }
        if (work.original != nullptr) {
            next.take_the_rest(Imf::InputPart(*work.original, work.part));
        } else if (work.encoding.depth != nullptr) {
            next.take("Z", *work.encoding.depth, 0);
        }
        if (is_tiled) {
            Imf::TiledOutputPart part(file, work.part);
            part.setFrameBuffer(next.buffer);
            part.writeTiles(0, part.numXTiles() - 1, index, index);
        } else {
            Imf::OutputPart part(file, work.part);
            part.setFrameBuffer(next.buffer);
            part.writePixels(next.rows());
        }
    }
    progress_finish(&meter);
}

template <typename input, typename output>
void copy_as(Imf::MultiPartInputFile &from, Imf::MultiPartOutputFile &to, int32_t part) {
    input source(from, part);
    output(to, part).copyPixels(source);
}

/* Without decompressing it. */
void copy_part(Imf::MultiPartInputFile &from, Imf::MultiPartOutputFile &to, int32_t part) {
    const std::string &type = from.header(part).type();
    (type == Imf::SCANLINEIMAGE ? copy_as<Imf::InputPart, Imf::OutputPart>
     : type == Imf::TILEDIMAGE  ? copy_as<Imf::TiledInputPart, Imf::TiledOutputPart>
     : type == Imf::DEEPTILE
         ? copy_as<Imf::DeepTiledInputPart, Imf::DeepTiledOutputPart>
         : copy_as<Imf::DeepScanLineInputPart, Imf::DeepScanLineOutputPart>)(from, to, part);
}

} // namespace

bool codec_write_exr(FILE *file, const io_image *image, image_encoding encoding,
                     io_error *error) try {
    if (ftello(file) != 0) {
        return io_fail(error, "EXR needs a file of its own, not a pipe or a terminal");
    }
    job work = {*image, encoding, {}, nullptr, {}, 0};
    if (encoding.original == nullptr) {
        plan_new_file(work);
    } else if (!plan_copy(work, error)) {
        return false;
    }
    Imf::Header &own = work.headers[static_cast<size_t>(work.part)];
    own.zipCompressionLevel() = 1; /* much faster, and floats compress little better above it */
    for (const std::string &name : work.names) {
        own.channels().insert(
            name, Imf::Channel(encoding.storage == IMAGE_HALF ? Imf::HALF : Imf::FLOAT));
    }
    file_stream stream(file);
    Imf::MultiPartOutputFile output(stream, work.headers.data(),
                                    static_cast<int>(work.headers.size()));
    for (int32_t part = 0; part < output.parts(); part++) {
        part == work.part ? write_own_part(output, work) : copy_part(*work.original, output, part);
    }
    return true;
} catch (const std::exception &cause) {
    return io_fail(error, "%s", cause.what());
}
