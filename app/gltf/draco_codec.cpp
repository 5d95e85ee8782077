#include "gltf/draco_codec.h"

#include <draco/compression/decode.h>
#include <exception>
#include <memory>

struct draco_geometry {
    std::unique_ptr<draco::PointCloud> points;
    const draco::Mesh *mesh; // The same object, if it has triangles.
};

draco_geometry *draco_decode(const uint8_t *bytes, size_t size, document_error *error) try {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(bytes), size);
    auto decoded = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
    if (!decoded.ok()) {
        document_fail(error, "its Draco data cannot be read: %s", decoded.status().error_msg());
        return nullptr;
    }
    std::unique_ptr<draco::PointCloud> points = std::move(decoded).value();
    const auto *mesh = dynamic_cast<const draco::Mesh *>(points.get());
    return new draco_geometry{std::move(points), mesh};
} catch (const std::exception &) {
    document_fail(error, "its Draco data claims more than fits in memory");
    return nullptr;
}

void draco_destroy(draco_geometry *geometry) {
    delete geometry;
}

size_t draco_point_count(const draco_geometry *geometry) {
    return geometry->points->num_points();
}

size_t draco_corner_count(const draco_geometry *geometry) {
    return geometry->mesh ? size_t{3} * geometry->mesh->num_faces() : 0;
}

uint32_t draco_corner(const draco_geometry *geometry, size_t corner) {
    return geometry->mesh->face(draco::FaceIndex(static_cast<uint32_t>(corner / 3)))[corner % 3].value();
}

namespace {

template <typename T>
bool convert(const draco::PointAttribute &from, uint32_t point, size_t width, void *out) {
    return from.ConvertValue(from.mapped_index(draco::PointIndex(point)), static_cast<int8_t>(width),
                             static_cast<T *>(out));
}

} // namespace

bool draco_value(const draco_geometry *geometry, size_t attribute, uint32_t point, int component,
                 size_t width, void *out) {
    // In the order of glTF's component types, which are OpenGL's from GL_BYTE on.
    static const int first_type = 5120;
    static const decltype(&convert<float>) converters[] = {
        convert<int8_t>,  convert<uint8_t>,  convert<int16_t>, convert<uint16_t>,
        convert<int32_t>, convert<uint32_t>, convert<float>};
    const draco::PointAttribute *from =
        geometry->points->GetAttributeByUniqueId(static_cast<uint32_t>(attribute));
    return from && point < draco_point_count(geometry) &&
           converters[component - first_type](*from, point, width, out);
}
