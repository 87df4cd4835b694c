/* The formulas of scenes, which follow all.inc's in the back ends that trace them. */
#include "../formula/medium.inc"

#include "../formula/inset.inc"

#include "../formula/ridge.inc"

#include "../formula/spot.inc"

#include "medium.inc"

#include "shape.inc"

#include "shadow.inc"
