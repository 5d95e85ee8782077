#include "probe/aperture.h"

static dt_plane form_in_object(const dt_object *object, dt_plane plane, detent_vec3 from) {
    return (dt_plane){dt_affine_pull(&object->world, plane.normal),
                      dt_plane_at(plane, dt_sub(object->world.origin, from))};
}

static dt_plane form_from_aim(dt_plane pixel, dt_plane w, double aim) {
    return (dt_plane){dt_add_scaled(pixel.normal, w.normal, -aim), pixel.offset - aim * w.offset};
}

dt_aperture detent__aperture(const dt_search *search, const dt_object *object) {
    const dt_probe *probe = search->probe;
    const dt_view *view = probe->view;
    detent_vec3 from = probe->base;
    dt_plane forms[4] = {{{1, 0, 0}, 0}, {{0, 1, 0}, 0}, {{0, 0, 0}, 1}, {{0, 0, 1}, 0}};
    if (search->on_screen) {
        from = view->eye;
        forms[0] = form_from_aim(view->x, view->w, probe->aim.x);
        forms[1] = form_from_aim(view->y, view->w, probe->aim.y);
        forms[2] = view->w;
        forms[3] = view->near;
    }
    double noise = 0x1p-44 * (object->reach + dt_largest(from));
    return (dt_aperture){form_in_object(object, forms[0], from), form_in_object(object, forms[1], from),
                         form_in_object(object, forms[2], from), form_in_object(object, forms[3], from),
                         noise * dt_largest(forms[0].normal),    noise * dt_largest(forms[1].normal),
                         noise * dt_largest(forms[3].normal),    search->on_screen};
}

static double spread_over(dt_plane form, detent_box box) {
    return dt_dot(dt_abs(form.normal), dt_box_half(box));
}

static double most_over(dt_plane form, detent_box box) {
    return dt_plane_at(form, dt_box_center(box)) + spread_over(form, box);
}

static double least_size_over(dt_plane form, detent_box box, double noise) {
    return dt_max(fabs(dt_plane_at(form, dt_box_center(box))) - spread_over(form, box) - noise, 0);
}

double detent__aperture_bound(const dt_aperture *aperture, detent_box box) {
    detent_vec3 gap = {least_size_over(aperture->u, box, aperture->u_noise),
                       least_size_over(aperture->v, box, aperture->v_noise), 0};
    if (!aperture->on_screen) {
        gap.z = least_size_over(aperture->z, box, aperture->z_noise);
        return dt_length(gap);
    }
    double w = most_over(aperture->w, box);
    bool in_front = w > 0 && most_over(aperture->z, box) >= -aperture->z_noise;
    return in_front ? dt_length(gap) / w : HUGE_VAL;
}

dt_prism detent__aperture_prism(const dt_aperture *aperture, detent_box box, double reach) {
    dt_plane u = aperture->u;
    dt_plane v = aperture->v;
    if (aperture->on_screen) {
        reach *= dt_max(most_over(aperture->w, box), 0);
    } else if (spread_over(u, box) < dt_min(spread_over(v, box), spread_over(aperture->z, box))) {
        u = aperture->z; /* Any axis will do, and the prism holds least along the shortest. */
    } else if (spread_over(v, box) < spread_over(aperture->z, box)) {
        v = aperture->z;
    }
    return (dt_prism){.axes = {u.normal, v.normal},
                      .offsets = {u.offset, v.offset},
                      .reach = reach + aperture->u_noise + aperture->v_noise};
}
