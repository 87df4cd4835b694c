/* The formulas that every back end and every shader language gets, in the order that they need. */
#include "law.inc"

#include "layer.inc"

#include "depth.inc"

#include "srgb.inc"

#include "blend.inc"

#include "shape.inc"

#include "chord.inc"

#include "light.inc"

#include "froxel.inc"
