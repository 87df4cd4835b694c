extern "C" {
#include "support/exr_fixture.h"
}

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <ImfTiledOutputPart.h>
#include <half.h>

#include <fstream>
#include <iterator>
#include <sstream>
#include <vector>

namespace {

std::vector<std::string> words(const char *text) {
    std::istringstream stream(text);
    return {std::istream_iterator<std::string>(stream), {}};
}

Imath::Box2i box_or(image_window window, const Imath::Box2i &otherwise) {
    const Imath::V2i corner(window.x, window.y);
    return window.width == 0
               ? otherwise
               : Imath::Box2i(corner, corner + Imath::V2i(window.width - 1, window.height - 1));
}

Imf::Header header_of(const exr_fixture_part &part) {
    const Imath::Box2i data = box_or(part.data, {{0, 0}, {7, 5}});
    Imf::Header header(box_or(part.display, data), data);
    header.compression() = static_cast<Imf::Compression>(part.compression);
    header.lineOrder() = part.bottom_up ? Imf::DECREASING_Y : Imf::INCREASING_Y;
    header.setType(part.tiled ? Imf::TILEDIMAGE : Imf::SCANLINEIMAGE);
    if (part.tiled) {
        header.setTileDescription(Imf::TileDescription(16, 16));
    }
    if (part.name != nullptr) {
        header.setName(part.name);
    }
    if (part.view != nullptr) {
        header.setView(part.view);
    }
    if (part.views != nullptr) {
        Imf::addMultiView(header, words(part.views));
    }
    if (part.attribute != nullptr) {
        header.insert(part.attribute, Imf::StringAttribute(part.text));
    }
    if (part.is_wide_gamut) {
        Imf::addChromaticities(header, Imf::Chromaticities({0.713f, 0.293f}, {0.165f, 0.83f}));
    }
    for (const std::string &name : words(part.channels)) {
        header.channels().insert(name, Imf::Channel(part.half ? Imf::HALF : Imf::FLOAT));
    }
    return header;
}

template <typename sample>
void write_part(Imf::MultiPartOutputFile &file, int index, const exr_fixture_part &part) {
    const Imath::Box2i data = file.header(index).dataWindow();
    const auto value = part.value != nullptr ? part.value : exr_fixture_value;
    std::vector<std::vector<sample>> planes;
    Imf::FrameBuffer buffer;
    int32_t channel = part.first;
    for (const std::string &name : words(part.channels)) {
        std::vector<sample> &plane = planes.emplace_back();
        for (int32_t y = data.min.y; y <= data.max.y; y++) {
            for (int32_t x = data.min.x; x <= data.max.x; x++) {
                plane.emplace_back(value(channel, x, y));
            }
        }
        buffer.insert(name,
                      Imf::Slice::Make(part.half ? Imf::HALF : Imf::FLOAT, plane.data(), data));
        channel++;
    }
    if (part.tiled) {
        Imf::TiledOutputPart output(file, index);
        output.setFrameBuffer(buffer);
        output.writeTiles(0, output.numXTiles() - 1, 0, output.numYTiles() - 1);
    } else {
        Imf::OutputPart output(file, index);
        output.setFrameBuffer(buffer);
        output.writePixels(data.size().y + 1);
    }
}

} // namespace

float exr_fixture_value(int32_t channel, int32_t x, int32_t y) {
    return static_cast<float>(64 * (channel + 2) + x + 2 * y) / 64.0f;
}

const char *exr_fixture_write(const char *path, const exr_fixture_part *parts, size_t count) {
    std::vector<Imf::Header> headers;
    headers.reserve(count);
    for (size_t i = 0; i < count; i++) {
        headers.push_back(header_of(parts[i]));
    }
    Imf::MultiPartOutputFile file(path, headers.data(), static_cast<int>(count));
    for (size_t i = 0; i < count; i++) {
        (parts[i].half ? write_part<half> : write_part<float>)(file, static_cast<int>(i), parts[i]);
    }
    return path;
}

void exr_fixture_list(const char *path, const char *list) {
    Imf::MultiPartInputFile file(path);
    std::ofstream out(list);
    const std::hash<std::string> checksum;
    for (int index = 0; index < file.parts(); index++) {
        const Imf::Header &header = file.header(index);
        for (auto entry = header.begin(); entry != header.end(); ++entry) {
            Imf::StdOSStream value;
            entry.attribute().writeValueTo(value, file.version());
            out << index << ' ' << entry.name() << ' ' << checksum(value.str()) << '\n';
        }
        const Imath::Box2i data = header.dataWindow();
        const Imath::V2i size = data.size() + Imath::V2i(1);
        for (auto entry = header.channels().begin(); entry != header.channels().end(); ++entry) {
            std::string samples(sizeof(float) * static_cast<size_t>(size.x * size.y), '\0');
            Imf::FrameBuffer buffer;
            buffer.insert(entry.name(), Imf::Slice::Make(Imf::FLOAT, samples.data(), data));
            Imf::InputPart part(file, index);
            part.setFrameBuffer(buffer);
            part.readPixels(data.min.y, data.max.y);
            out << index << ' ' << entry.name() << ' ' << entry.channel().type << checksum(samples)
                << '\n';
        }
    }
}
