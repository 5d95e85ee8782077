/* How much one document may hold. docs/files.md states these. */
#ifndef BASE_CAPACITY_H
#define BASE_CAPACITY_H

#define LIMIT_FILE_BYTES 0xFFFFFFFFULL /* What a GLB header can express. */
#define LIMIT_JSON_VALUES 30000000ULL
#define LIMIT_NODES 2000000ULL      /* Instances included. */
#define LIMIT_ELEMENTS 100000000ULL /* Triangles, lines and points, a shared mesh counting once. */
#define LIMIT_CELLS 16777216ULL     /* Of one voxel volume; samples of one terrain. */

#endif
