/* Prints the tables of docs/engines.md from the rows in src/engines. */
#include "engines/list.h"
#include "engines/table.h"

static void print_comparison(void) {
    puts("| Name | Engine | Run | Unit, up | Distance | Height fog | Where it departs from the "
         "integral |");
    puts("| --- | --- | --- | --- | --- | --- | --- |");
    for (size_t i = 0; i < engine_count(); i++) {
        const engine_model *engine = engine_at(i);
        printf("| `%s` | %s | %s | %s, +%c | %s | %s | %s |\n", engine->name, engine->title,
               engine->run != NULL ? engine->run : "no",
               engine->unit != NULL ? engine->unit : "any", engine->up_axis, engine->distance,
               engine->height_fog, engine->departure);
    }
}

static void print_settings(const engine_model *engine) {
    for (size_t i = 0; i < engine->parameter_count; i++) {
        const engine_parameter *parameter = &engine->parameters[i];
        printf("`%s` ", parameter->name);
        fputs(engine_value_text(parameter, parameter->initial).text, stdout);
        fputs(", ", stdout);
    }
    printf("`%s` (%s)", engine->color_name, engine->color_is_srgb ? "sRGB" : "linear");
}

static void print_sources(void) {
    puts("| Name | Settings and defaults | Source |");
    puts("| --- | --- | --- |");
    for (size_t i = 0; i < engine_count(); i++) {
        const engine_model *engine = engine_at(i);
        printf("| `%s` | ", engine->name);
        print_settings(engine);
        printf(" | %s.", engine->source);
        if (engine->caveat != NULL) {
            printf(" %s", engine->caveat);
        }
        puts(" |");
    }
}

int main(void) {
    print_comparison();
    putchar('\n');
    print_sources();
    return 0;
}
