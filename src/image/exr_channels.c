/* Finding the colour and the depth among an EXR file's channels. */
#include "image/codec.h"
#include "image/exr.h"

#include <string.h>

/* What the layer with no name is called in a list of candidates. */
#define PLAIN_LAYER "RGB"

typedef struct {
    const char *text;
    size_t length;
} span;

/* "ViewLayer.Depth.Z" has the layer "ViewLayer.Depth" and the leaf "Z". */
static span leaf_of(span name) {
    const char *dot = memrchr(name.text, '.', name.length);
    return dot == NULL ? name : (span){dot + 1, name.length - (size_t)(dot + 1 - name.text)};
}

static span layer_of(span name) {
    const char *dot = memrchr(name.text, '.', name.length);
    return (span){name.text, dot == NULL ? 0 : (size_t)(dot - name.text)};
}

static span whole(const char *text) {
    return (span){text, strlen(text)};
}

static bool same(span a, span b) {
    return a.length == b.length && memcmp(a.text, b.text, a.length) == 0;
}

/* Whether `word` is among "first|second", in any letter case. */
static bool is_among(span word, const char *words) {
    while (*words != '\0') {
        const size_t length = strcspn(words, "|");
        if (length == word.length && strncasecmp(words, word.text, length) == 0) {
            return true;
        }
        words += length + (words[length] == '|');
    }
    return false;
}

static bool has_leaf(const exr_channel *channel, const char *leaves) {
    return is_among(leaf_of(whole(channel->name)), leaves);
}

/* The channel of the same part and layer whose leaf is among `leaves`, or NULL. */
static const exr_channel *sibling(const exr_file *file, const exr_channel *of, const char *leaves) {
    for (const exr_channel *other = file->channels; other < file->channels + file->count; other++) {
        if (other->part == of->part && has_leaf(other, leaves) &&
            same(layer_of(whole(other->name)), layer_of(whole(of->name)))) {
            return other;
        }
    }
    return NULL;
}

/* The last word of a channel's layer, leaving out the name of its stereo view. */
static span layer_word(const exr_channel *channel) {
    const span layer = layer_of(whole(channel->label));
    return leaf_of(same(leaf_of(layer), whole(channel->view)) ? layer_of(layer) : layer);
}

static bool is_plain(const exr_channel *channel) {
    const span layer = layer_of(whole(channel->name));
    return layer.length == 0 || same(layer, whole(channel->view));
}

static span layer_title(const exr_channel *channel) {
    const span layer = layer_of(whole(channel->label));
    return layer.length > 0 ? layer : whole(PLAIN_LAYER);
}

/* A search gives each channel a rank, 0 if it cannot be the one, and takes the highest. */
typedef struct {
    int (*rank)(const exr_file *file, const exr_channel *channel);
    span (*title)(const exr_channel *channel);
    const char *what, *flag;
} search;

static int rank_as_color(const exr_file *file, const exr_channel *channel) {
    const bool rgb = has_leaf(channel, "R|red") && sibling(file, channel, "G|green") != NULL &&
                     sibling(file, channel, "B|blue") != NULL;
    const bool grey = has_leaf(channel, "Y") && sibling(file, channel, "X|R|RY") == NULL;
    const span word = layer_word(channel);
    if (channel->is_cryptomatte || memmem(word.text, word.length, "rypto", 5) != NULL) {
        return 0;
    }
    if (!rgb) {
        return grey;
    }
    /* Blender's compositor makes the final picture from the view layers. */
    const bool is_final = same(layer_title(channel), whole("Composite.Combined"));
    return 2 + 3 * is_plain(channel) + is_final + is_among(word, "combined|beauty|rgba|rgb");
}

/* The Z of a normal or a position has an X beside it, and Blender's mist is no distance. */
static int rank_as_depth(const exr_file *file, const exr_channel *channel) {
    const bool in_depth_layer = is_among(layer_word(channel), "depth|Z");
    if (has_leaf(channel, "Z|depth") && sibling(file, channel, "X") == NULL) {
        return is_plain(channel) || in_depth_layer ? 3 : !is_among(layer_word(channel), "mist");
    }
    return in_depth_layer && has_leaf(channel, "R|red|Y|V|X") ? 2 : 0;
}

/* In a file of its own, depth may also be the only channel, or R or Y as frame debuggers save it.
 */
static int rank_as_lone_depth(const exr_file *file, const exr_channel *channel) {
    const int rank = rank_as_depth(file, channel);
    return rank > 0 ? rank + 1
                    : file->count == 1 || (is_plain(channel) && has_leaf(channel, "R|Y"));
}

static int rank_any(const exr_file *file, const exr_channel *channel) {
    (void)file, (void)channel;
    return 1;
}

static span channel_title(const exr_channel *channel) {
    return whole(channel->label);
}

static const search any_channel = {rank_any, channel_title, "channel", "--depth-channel"};

/* Adds the names of all that the search ranks to the error. */
static void list_candidates(const exr_file *file, search wanted, io_error *error) {
    const char *separator = " ";
    for (const exr_channel *each = file->channels; each < file->channels + file->count; each++) {
        if (wanted.rank(file, each) > 0) {
            const span title = wanted.title(each);
            io_fail(error, "%s%s%.*s", error->text, separator, (int)title.length, title.text);
            separator = ", ";
        }
    }
}

static const exr_channel *find_named(const exr_file *file, search wanted, const char *name,
                                     io_error *error) {
    for (const exr_channel *each = file->channels; each < file->channels + file->count; each++) {
        if (same(wanted.title(each), whole(name)) && wanted.rank(file, each) > 0) {
            return each;
        }
    }
    io_fail(error, "no %s '%s'; %s takes one of", wanted.what, name, wanted.flag);
    list_candidates(file, wanted, error);
    return NULL;
}

/* How many whole words two dotted names start with in common, up to 15. */
static int kinship(const char *a, const char *b) {
    int words = 0;
    for (; *a != '\0' && (*a == *b || (*a == '.' && *b == '\0')); a++, b += *b != '\0') {
        words += *a == '.' && words < 15;
    }
    return words;
}

/* Channels of another stereo view than `view` are passed over, and of equals the nearest to the
 * layer `kin` is taken. `hint` follows "none found". */
static const exr_channel *find_best(const exr_file *file, search wanted, const char *view,
                                    const char *kin, const char *hint, io_error *error) {
    const exr_channel *best = NULL;
    int best_rank = 0;
    bool tied = false;
    for (const exr_channel *each = file->channels; each < file->channels + file->count; each++) {
        const bool in_view = each->view[0] == '\0' || strcmp(each->view, view) == 0;
        const int rank = in_view ? 16 * wanted.rank(file, each) + kinship(each->label, kin) : 0;
        if (rank >= 16 && rank >= best_rank) {
            tied = rank == best_rank;
            best = each;
            best_rank = rank;
        }
    }
    if (best == NULL) {
        io_fail(error, "no %s; %s", wanted.what, hint);
        list_candidates(file, any_channel, error);
    } else if (tied) {
        io_fail(error, "more than one %s; pick with %s from", wanted.what, wanted.flag);
        list_candidates(file, wanted, error);
    }
    return tied ? NULL : best;
}

static void layer_channels(const exr_file *file, const exr_channel *first,
                           const exr_channel *channels[4]) {
    const bool grey = has_leaf(first, "Y");
    channels[0] = first;
    channels[1] = grey ? first : sibling(file, first, "G|green");
    channels[2] = grey ? first : sibling(file, first, "B|blue");
    channels[3] = sibling(file, first, "A|alpha");
}

static bool read_layer(const exr_file *file, const exr_channel *first, bool with_alpha,
                       io_image *image, io_error *error) {
    const exr_channel *channels[4];
    layer_channels(file, first, channels);
    const int32_t count = with_alpha && channels[3] != NULL ? 4 : 3;
    const bool loaded = exr_read(file, channels, count, image, error);
    const span title = layer_title(first);
    snprintf(image->name, sizeof image->name, "%.*s", (int)title.length, title.text);
    image->other_channels = (int32_t)file->count - count + (channels[1] == first ? 2 : 0);
    return loaded;
}

static const search color_layer = {rank_as_color, layer_title, "colour layer", "--color-layer"};

bool exr_find_layer(const exr_file *file, const char *name, const exr_channel *channels[4],
                    io_error *error) {
    const exr_channel *first = find_named(file, color_layer, name, error);
    if (first != NULL) {
        layer_channels(file, first, channels);
    }
    return first != NULL;
}

/* Blender's finished pictures are all called Combined, so a choice among them is worth a word. */
static void say_which(const exr_file *file, const char *path, const exr_channel *chosen) {
    for (const exr_channel *each = file->channels; each < file->channels + file->count; each++) {
        if (each != chosen && rank_as_color(file, each) > 2 &&
            strcmp(each->view, chosen->view) == 0) {
            const span title = layer_title(chosen);
            io_warn("%s holds several pictures, and %.*s is taken; --color-layer picks another",
                    path, (int)title.length, title.text);
        }
    }
}

bool codec_read_exr_color(const char *path, const char *layer, io_image *image, io_error *error) {
    exr_file file;
    if (!exr_open(&file, path, error)) {
        return false;
    }
    const exr_channel *first =
        layer != NULL ? find_named(&file, color_layer, layer, error)
                      : find_best(&file, color_layer, file.default_view, "",
                                  "it needs R, G and B, or Y without chroma, and has", error);
    const bool loaded = first != NULL && read_layer(&file, first, true, image, error);
    if (loaded && layer == NULL) {
        say_which(&file, path, first);
    }
    if (loaded && exr_has_other_primaries(&file, first->part)) {
        codec_warn_of_profile(path);
    }
    exr_close(&file);
    return loaded;
}

static const exr_channel *find_depth(const exr_file *file, image_depth_choice choice,
                                     io_error *error) {
    if (choice.channel != NULL) {
        return find_named(file, any_channel, choice.channel, error);
    }
    const search depth = {choice.shares_file ? rank_as_depth : rank_as_lone_depth, channel_title,
                          "depth channel", any_channel.flag};
    const bool stereo = choice.beside != NULL && choice.beside->view[0] != '\0';
    return find_best(file, depth, stereo ? choice.beside->view : file->default_view,
                     choice.beside != NULL ? choice.beside->name : "",
                     choice.shares_file ? "give --depth FILE, or pick with --depth-channel from"
                                        : "pick with --depth-channel from",
                     error);
}

bool codec_read_exr_depth(const char *path, image_depth_choice choice, io_image *image,
                          io_error *error) {
    exr_file file;
    if (!exr_open(&file, path, error)) {
        return false;
    }
    const exr_channel *depth = find_depth(&file, choice, error);
    bool loaded = false;
    if (depth != NULL) {
        const bool may_be_color = choice.channel == NULL && rank_as_depth(&file, depth) == 0 &&
                                  rank_as_color(&file, depth) > 1;
        loaded = may_be_color ? read_layer(&file, depth, false, image, error)
                              : exr_read(&file, &depth, 1, image, error);
        snprintf(image->name, sizeof image->name, "%s", depth->label);
    }
    exr_close(&file);
    return loaded;
}
