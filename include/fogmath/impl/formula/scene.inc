/* The formulas of scenes, which follow all.inc's in the back ends that trace them. */
#include "medium.inc"

#include "inset.inc"

#include "ridge.inc"

#include "spot.inc"

#include "../dispatch/medium.inc"

#include "../dispatch/shape.inc"

#include "../dispatch/shadow.inc"
