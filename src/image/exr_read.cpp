#include <cstdio>

extern "C" {
#include "base/progress.h"
#include "image/codec.h"
#include "image/exr.h"
}

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfMultiView.h>
#include <ImfPartType.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <ImfThreading.h>
#include <ImfVersion.h>
#include <ImfXdr.h>

#include <algorithm>
#include <deque>
#include <memory>
#include <string>
#include <vector>

struct exr_reader {
    explicit exr_reader(const char *path) : file(path) {}

    const char *keep(const std::string &text) {
        return strings.emplace_back(text).c_str();
    }

    Imf::MultiPartInputFile file;
    std::deque<std::string> strings;
    std::vector<exr_channel> channels;
};

namespace {

/* A multiple of every compression's block height, so that no block is decoded twice. */
constexpr int32_t band_rows = 1024;

bool fail(io_error *error, const std::exception &cause) {
    return io_fail(error, "the EXR file is truncated or damaged: %s", cause.what());
}

std::string view_of(const Imf::Header &header, const std::string &channel) {
    if (header.hasView()) {
        return header.view();
    }
    const bool stereo = Imf::hasMultiView(header) && !Imf::multiView(header).empty();
    return stereo ? Imf::viewFromChannelName(channel, Imf::multiView(header)) : "";
}

/* Its attributes give a name, and its layers are that name with two digits. */
bool is_cryptomatte(const Imf::Header &header, const std::string &channel) {
    for (auto entry = header.begin(); entry != header.end(); ++entry) {
        const std::string key = entry.name();
        const auto *name = header.findTypedAttribute<Imf::StringAttribute>(key);
        if (name != nullptr && key.rfind("cryptomatte/", 0) == 0 &&
            key.substr(key.rfind('/')) == "/name" && channel.rfind(name->value(), 0) == 0) {
            return true;
        }
    }
    return false;
}

void list_channels(exr_reader &reader, int32_t part) {
    const Imf::Header &header = reader.file.header(part);
    if (header.hasType() && Imf::isDeepData(header.type())) {
        return;
    }
    const std::string prefix = reader.file.parts() > 1 ? header.name() + "." : "";
    for (auto entry = header.channels().begin(); entry != header.channels().end(); ++entry) {
        const std::string name = entry.name();
        const std::string label = name.rfind(prefix, 0) == 0 ? name : prefix + name;
        reader.channels.push_back({entry.name(), reader.keep(label),
                                   reader.keep(view_of(header, name)), part,
                                   is_cryptomatte(header, name)});
    }
}

image_window window_of(const Imath::Box2i &box) {
    return {box.min.x, box.min.y, box.max.x - box.min.x + 1, box.max.y - box.min.y + 1};
}

template <typename number> number read_number(Imf::IStream &stream) {
    number value = 0;
    Imf::Xdr::read<Imf::StreamIO>(stream, value);
    return value;
}

/* The library misses a cut in a part or a mipmap level that is not read, so this reads to the end
 * of the last chunk, and throws if it cannot. The stream is at the table of chunks. */
void read_last_chunk(Imf::IStream &stream, int version, const std::vector<Imf::Header> &headers) {
    uint64_t first = UINT64_MAX;
    uint64_t last = 0;
    while (stream.tellg() < first) {
        const auto offset = read_number<uint64_t>(stream);
        first = std::min(first, offset);
        last = std::max(last, offset);
    }
    if (first == 0) {
        return; /* The writer left no table, and the library rebuilds it. */
    }
    stream.seekg(last);
    const int part = Imf::isMultiPart(version) ? read_number<int>(stream) : 0;
    const Imf::Header &header = headers.at(static_cast<size_t>(part));
    const bool is_tiled = header.hasType() ? Imf::isTiled(header.type()) : Imf::isTiled(version);
    Imf::Xdr::skip<Imf::StreamIO>(stream, is_tiled ? 16 : 4);
    uint64_t size = 0;
    if (header.hasType() && Imf::isDeepData(header.type())) {
        size = read_number<uint64_t>(stream);
        size += read_number<uint64_t>(stream) + sizeof(uint64_t);
    } else {
        size = read_number<unsigned>(stream);
    }
    stream.seekg(stream.tellg() + size - 1);
    read_number<char>(stream);
}

/* Several parts' headers end with an empty one. */
bool has_another_header(Imf::IStream &stream, int version) {
    const bool has_another = Imf::isMultiPart(version) && read_number<char>(stream) != 0;
    stream.seekg(stream.tellg() - (has_another ? 1 : 0));
    return has_another;
}

/* The library sizes its tables from the headers as it opens a file, so the limit comes first. */
bool check_layout(const char *path, io_error *error) {
    Imf::Header::setMaxImageSize(IMAGE_MOST_SIDE, IMAGE_MOST_SIDE);
    Imf::Header::setMaxTileSize(16384, 16384);
    Imf::StdIFStream stream(path);
    if (read_number<int>(stream) != Imf::MAGIC) {
        return io_fail(error, CODEC_UNKNOWN);
    }
    int version = read_number<int>(stream);
    std::vector<Imf::Header> headers;
    do {
        headers.emplace_back().readFrom(stream, version);
    } while (has_another_header(stream, version));
    const Imath::Box2i data = headers[0].dataWindow();
    if (!codec_check_size(int64_t{data.max.x} - data.min.x + 1,
                          int64_t{data.max.y} - data.min.y + 1, error)) {
        return false;
    }
    read_last_chunk(stream, version, headers);
    return true;
}

/* A frame buffer takes each name once, so repeats are filled in afterwards. */
void copy_repeats(const exr_channel *const *channels, io_image &image) {
    for (int32_t slot = 1; slot < image.channels; slot++) {
        float *const end = image_pixel(&image, 0, channels[slot] == channels[0] ? image.height : 0);
        for (float *pixel = image.pixels; pixel < end; pixel += image.channels) {
            pixel[slot] = pixel[0];
        }
    }
}

void read_pixels(Imf::InputPart part, const exr_channel *const *channels, io_image &image) {
    const size_t pixel_bytes = sizeof(float) * static_cast<size_t>(image.channels);
    Imf::FrameBuffer buffer;
    for (int32_t slot = image.channels - 1; slot >= 0; slot--) {
        buffer.insert(channels[slot]->name,
                      Imf::Slice::Make(Imf::FLOAT, image.pixels + slot, part.header().dataWindow(),
                                       pixel_bytes,
                                       pixel_bytes * static_cast<size_t>(image.width)));
    }
    part.setFrameBuffer(buffer);
    progress meter = progress_start("reading EXR");
    for (int32_t row = 0; row < image.height; row += band_rows) {
        progress_update(&meter, static_cast<double>(row) / image.height);
        part.readPixels(image.y + row, image.y + std::min(row + band_rows, image.height) - 1);
    }
    progress_finish(&meter);
    copy_repeats(channels, image);
}

} // namespace

void image_use_threads(int32_t count) {
    try {
        Imf::setGlobalThreadCount(count > 1 ? count : 0);
    } catch (const std::exception &) {
        Imf::setGlobalThreadCount(0);
    }
}

bool exr_open(exr_file *file, const char *path, io_error *error) try {
    if (!check_layout(path, error)) {
        return false;
    }
    auto reader = std::make_unique<exr_reader>(path);
    for (int32_t part = 0; part < reader->file.parts(); part++) {
        list_channels(*reader, part);
    }
    if (reader->channels.empty()) {
        return io_fail(error, "it holds only deep samples; flatten it first");
    }
    const char *default_view = reader->keep(view_of(reader->file.header(0), "R"));
    *file = {reader->channels.data(), reader->channels.size(), default_view, reader.release()};
    return true;
} catch (const std::exception &cause) {
    return fail(error, cause);
}

void exr_close(exr_file *file) {
    delete file->reader;
}

bool exr_has_other_primaries(const exr_file *file, int32_t part) {
    const Imf::Header &header = file->reader->file.header(part);
    const auto c =
        Imf::hasChromaticities(header) ? Imf::chromaticities(header) : Imf::Chromaticities();
    const double x[] = {c.red.x, c.green.x, c.blue.x, c.white.x};
    const double y[] = {c.red.y, c.green.y, c.blue.y, c.white.y};
    return codec_are_other_primaries(x, y);
}

bool exr_read(const exr_file *file, const exr_channel *const *channels, int32_t count,
              io_image *image, io_error *error) try {
    const Imf::Header &header = file->reader->file.header(channels[0]->part);
    const Imf::Channel &first = header.channels()[channels[0]->name];
    if (first.xSampling != 1 || first.ySampling != 1) {
        return io_fail(error, "the channel %s is subsampled", channels[0]->label);
    }
    const image_window data = window_of(header.dataWindow());
    if (!image_create(image, data.width, data.height, count, error)) {
        return false;
    }
    image->storage = first.type == Imf::HALF ? IMAGE_HALF : IMAGE_FLOAT;
    image->alpha = IMAGE_PREMULTIPLIED;
    image->is_lossy = exr_is_lossy(header.compression());
    image->x = data.x;
    image->y = data.y;
    image->display = window_of(header.displayWindow());
    image->pixel_aspect = header.pixelAspectRatio();
    std::snprintf(image->view, sizeof image->view, "%s", channels[0]->view);
    read_pixels(Imf::InputPart(file->reader->file, channels[0]->part), channels, *image);
    return true;
} catch (const std::exception &cause) {
    return fail(error, cause);
}
