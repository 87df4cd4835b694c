/* A captured frame, read from its files and compared with the fog that was meant. */
#ifndef FOGMATH_CHECK_CAPTURE_H
#define FOGMATH_CHECK_CAPTURE_H

#include "check/comparison.h"
#include "check/request.h"

/* It points into itself, and so may not be copied. */
typedef struct {
    io_frame clear;
    io_image fogged, on_black, on_white;
    io_scene scene;
    char reference[160];
    check_capture capture;
    check_comparison comparison;
} check_frame;

/* Reads the images, with alpha taken out of their colour, and makes `scene`'s camera. Call
 * check_frame_close whether or not either of these succeeds. */
bool check_frame_read(check_frame *frame, const check_request *request, const io_scene *scene,
                      io_error *error);

/* That, and the comparison with the request's scene or with the engine that it names. */
bool check_frame_open(check_frame *frame, const check_request *request, io_error *error);
void check_frame_close(check_frame *frame);

/* Takes the fog's colour from the frame, for fog that is otherwise as the capture says. */
void check_capture_measure_color(check_capture *capture);

#endif
