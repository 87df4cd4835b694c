#include "engines/list.h"

#include "base/json.h"
#include "engines/godot_volumetric.h"
#include "engines/names.h"
#include "engines/table.h"

#include <math.h>

number_text engine_value_text(const engine_parameter *parameter, double value) {
    number_text result;
    if (parameter->choices != NULL) {
        const char *choice = parameter->choices[(size_t)value];
        snprintf(result.text, sizeof result.text, "%.*s", engine_first_word(choice), choice);
    } else {
        snprintf(result.text, sizeof result.text, "%.7g", value);
    }
    return result;
}

static json_t *value_json(const engine_parameter *parameter, double value) {
    return parameter->choices != NULL ? json_string(engine_value_text(parameter, value).text)
                                      : io_json_number(value);
}

json_t *engine_settings_json(const engine_model *engine, const engine_settings *settings) {
    json_t *object = json_object();
    for (size_t i = 0; i < engine->parameter_count; i++) {
        json_object_set_new(object, engine->parameters[i].name,
                            value_json(&engine->parameters[i], settings->values[i]));
    }
    return object;
}

static void print_parameter(FILE *out, const engine_parameter *parameter) {
    fprintf(out, "  %-31s ", parameter->name);
    fputs(engine_value_text(parameter, parameter->initial).text, out);
    fprintf(out, "%s%s", parameter->unit[0] != '\0' ? " " : "", parameter->unit);
    if (parameter->choices != NULL) {
        for (int i = 0; parameter->choices[i] != NULL; i++) {
            fputs(i == 0 ? "  [" : ", ", out);
            fputs(engine_value_text(parameter, i).text, out);
        }
        fputc(']', out);
    } else if (parameter->maximum < 1e30) {
        fprintf(out, "  [%g to %g]", parameter->minimum, parameter->maximum);
    } else if (isfinite(parameter->minimum)) {
        fprintf(out, "  [from %g]", parameter->minimum);
    }
    fputc('\n', out);
}

static void print_engine(FILE *out, const engine_model *engine) {
    fprintf(out, "%s: %s (%s, +%c up)\n", engine->name, engine->title,
            engine->unit != NULL ? engine->unit : "any unit", engine->up_axis);
    fprintf(out, "  Source: %s.\n", engine->source);
    if (engine->run != NULL) {
        fprintf(out, "  Compared with frames from release %s.\n", engine->run);
    }
    if (engine->caveat != NULL) {
        fprintf(out, "  %s\n", engine->caveat);
    }
    if (engine->unmodelled != NULL) {
        fprintf(out, "  Left out: %s\n", engine->unmodelled);
    }
    if (engine->aliases != NULL) {
        fprintf(out, "  Also called: %s\n", engine->aliases);
    }
    for (size_t i = 0; i < engine->parameter_count; i++) {
        print_parameter(out, &engine->parameters[i]);
    }
    const double *color = engine->initial_color;
    fprintf(out, "  %-32s%g,%g,%g %s\n\n", engine->color_name, color[0], color[1], color[2],
            engine->color_is_srgb ? "sRGB" : "linear");
}

/* The rows of the table, and then the volumetric fog, which only `check` takes. */
static const engine_model *listed_at(size_t index) {
    return index < engine_count() ? engine_at(index) : &engine_godot_volumetric;
}

void engine_list_print(FILE *out, const engine_model *only) {
    for (size_t i = 0; i <= engine_count(); i++) {
        if (only == NULL || only == listed_at(i)) {
            print_engine(out, listed_at(i));
        }
    }
}

static json_t *parameters_json(const engine_parameter *parameters, size_t count) {
    json_t *list = json_array();
    for (const engine_parameter *parameter = parameters; parameter < parameters + count;
         parameter++) {
        json_t *object =
            json_pack("{s:s, s:s, s:o}", "name", parameter->name, "unit", parameter->unit,
                      "default", value_json(parameter, parameter->initial));
        if (parameter->choices == NULL) {
            json_object_set_new(object, "minimum", io_json_number(parameter->minimum));
            json_object_set_new(object, "maximum", io_json_number(parameter->maximum));
        } else {
            json_t *choices = json_array();
            for (int i = 0; parameter->choices[i] != NULL; i++) {
                json_array_append_new(choices, value_json(parameter, i));
            }
            json_object_set_new(object, "choices", choices);
        }
        json_array_append_new(list, object);
    }
    return list;
}

static json_t *engine_json(const engine_model *engine) {
    const double *color = engine->initial_color;
    return json_pack("{s:s, s:s, s:s, s:s?, s:s?, s:s?, s:s#, s:o, s:{s:s, s:s, s:[fff]}}", "name",
                     engine->name, "title", engine->title, "source", engine->source, "caveat",
                     engine->caveat, "run", engine->run, "unit", engine->unit, "up",
                     &engine->up_axis, 1, "settings",
                     parameters_json(engine->parameters, engine->parameter_count), "color", "name",
                     engine->color_name, "space", engine->color_is_srgb ? "srgb" : "linear",
                     "default", color[0], color[1], color[2]);
}

json_t *engine_list_json(const engine_model *only) {
    json_t *engines = json_array();
    for (size_t i = 0; i <= engine_count(); i++) {
        if (only == NULL || only == listed_at(i)) {
            json_array_append_new(engines, engine_json(listed_at(i)));
        }
    }
    return json_pack("{s:o}", "engines", engines);
}
