/** Detent: transform snapping for 3D and 2D editors. This header includes all the others. */
#ifndef DETENT_DETENT_H
#define DETENT_DETENT_H

#include "detent/base.h"
#include "detent/button.h"
#include "detent/context.h"
#include "detent/drag.h"
#include "detent/fit.h"
#include "detent/gizmo.h"
#include "detent/grid.h"
#include "detent/keys.h"
#include "detent/mesh.h"
#include "detent/overlay.h"
#include "detent/probe.h"
#include "detent/ray.h"
#include "detent/scene.h"
#include "detent/settings.h"
#include "detent/target.h"
#include "detent/track.h"
#include "detent/view.h"
#include "detent/widget.h"

#endif
