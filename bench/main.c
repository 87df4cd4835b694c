/* fogmath beside its peers and the machine's limit. Exits with 1 if a result is wrong. */
#include <getopt.h>

#include "race.h"

static const peer_set *const peer_sets[] = {
#if defined(__x86_64__)
    &peers_avx512, &peers_avx2,
#elif defined(__aarch64__)
    &peers_neon,
#endif
    &peers_portable};

int main(int argc, char **argv) {
    static const struct option options[] = {{"csv", required_argument, NULL, 'c'},
                                            {"only", required_argument, NULL, 'o'},
                                            {"machine", required_argument, NULL, 'm'},
                                            {"emulated", no_argument, NULL, 'e'},
                                            {NULL, 0, NULL, 0}};
    race_meeting meeting = {.rounds = 41, .machine = ""};
    const char *csv_path = NULL;
    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        if (option == 'c') {
            csv_path = optarg;
        } else if (option == 'o') {
            meeting.filter = optarg;
        } else if (option == 'm') {
            meeting.machine = optarg;
        } else if (option == 'e') {
            meeting.is_emulated = true;
            meeting.rounds = 1;
        } else {
            fputs(
                "usage: bench [--csv FILE] [--machine NAME] [--only PART_OF_A_NAME] [--emulated]\n",
                stderr);
            return 2;
        }
    }
    if (csv_path != NULL && (meeting.csv = fopen(csv_path, "w")) == NULL) {
        perror(csv_path);
        return 2;
    }
    for (size_t i = 0; i < sizeof peer_sets / sizeof peer_sets[0]; i++) {
        const fog_backend *ours = fog_backend_named(peer_sets[i]->backend);
        if (ours->is_supported()) {
            meeting.widths[meeting.width_count++] = (race_width){ours, peer_sets[i]};
        }
    }

    puts(meeting.is_emulated
             ? "Emulated: results are checked on small frames, and no time is shown."
             : "A ratio is the row's time over the named row's: median (quartiles) of paired "
               "rounds.");
    race_write_heading(&meeting);
    race_rays(&meeting);
    race_conversions(&meeting);
    race_frames(&meeting);
    race_planet(&meeting);
    race_sky(&meeting);
    race_looks(&meeting);
    race_froxels(&meeting);
    if (meeting.csv != NULL && fclose(meeting.csv) != 0) {
        perror(csv_path);
        return 2;
    }
    return meeting.wrong_count > 0;
}
