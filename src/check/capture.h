/* A captured frame, read from its files and compared with the fog that was meant. */
#ifndef FOGMATH_CHECK_CAPTURE_H
#define FOGMATH_CHECK_CAPTURE_H

#include "check/comparison.h"
#include "check/request.h"

/* It points into itself, and so may not be copied. */
typedef struct {
    io_frame clear;
    io_image fogged;
    check_capture capture;
    check_comparison comparison;
} check_frame;

/* Call check_frame_close whether or not it succeeds. */
bool check_frame_open(check_frame *frame, const check_request *request, io_error *error);
void check_frame_close(check_frame *frame);

#endif
