// The share of the darkness that one light leaves. The light map is the product of these.
// For each: the matrix from pixels to cells; the view's centre in cells, and Tiling.side; and its
// columns, rows and first cell.
uniform usampler2D _walls;
uniform usampler2D _cells;
uniform int _wall_count;

in vec2 _point;
flat in vec4 _light;
flat in vec3 _hue;

out vec4 _colour;

// The cell that a point is in, as Tiling.cell gives it.
vec2 _cell_at(vec2 point, float side) {
    if (side == 0.0) return floor(point);
    float row = floor(point.y - 0.5), beyond = point.y - 0.5 - row, along = point.x + beyond / 2.0;
    float below = step(1.0 - side / 2.0 - 2.0 * abs(fract(along) - 0.5) * (1.0 - side), beyond);
    return vec2(floor(along - below / 2.0), row + below);
}

// Where a ray leaves a hexagon, given its start from the centre: the step to the next cell, and t.
vec3 _leaving(vec2 from, vec2 along, float side) {
    float e = side / 2.0;
    vec2 top = vec2(0.5 - e / 2.0, e - 1.0);
    vec2 corners[4] = vec2[4](top, vec2(0.5 + e / 2.0, -e), vec2(0.5 - e / 2.0, e), -top);
    vec3 first = vec3(0.0, 0.0, 1e30);
    for (int i = 0; i < 3; i++) {
        vec2 a = corners[i], b = corners[i + 1], normal = vec2(b.y - a.y, a.x - b.x);
        float rate = dot(normal, along), way = sign(rate);
        float t = (way * dot(normal, a) - dot(normal, from)) / rate;
        if (rate != 0.0 && t < first.z) first = vec3(way * round(a + b), t);
    }
    return first;
}

// Whether a ray comes out of a solid cell on its way, so that walls themselves are lit. The cell
// that it starts in is clear, so that a torch can hang on a wall. The ends are in cells.
bool _blocked(vec2 from, vec2 to, uvec3 grid, float side) {
    vec2 along = to - from, size = vec2(grid.xy), own = _cell_at(from, side);
    along = mix(along, vec2(1e-6), lessThan(abs(along), vec2(1e-6)));
    // Only the part of the ray that is on the grid, or one cell off it, is walked.
    vec2 a = (-0.75 - from) / along, b = (size + 0.75 - from) / along;
    vec2 near = min(a, b), far = max(a, b);
    float t = max(max(near.x, near.y), 0.0), end = min(min(far.x, far.y), 1.0);
    vec2 cell = _cell_at(from + along * t, side), way = sign(along);
    vec2 next = (cell + max(way, 0.0) - from) / along, stride = way / along;
    bool was = false;
    for (int i = 0; i < 4096 && t <= end; i++) {
        bool solid = cell != own && cell == clamp(cell, vec2(0.0), size - 1.0);
        solid = solid && _fetch(_cells, grid.z + uint(cell.y) * grid.x + uint(cell.x)).x != 0u;
        if (was && !solid) return true;
        was = solid;
        if (side > 0.0) {
            vec3 leaving = _leaving(from - cell - 0.5, along, side);
            cell += leaving.xy;
            t = leaving.z;
            continue;
        }
        t = min(next.x, next.y);
        vec2 axis = next.x < next.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
        cell += axis * way;
        next += axis * stride;
    }
    return false;
}

void main() {
    vec2 away = (_point - _light.xy) / _light.z;
    float left = 1.0 - dot(away, away);
    if (left <= 0.0) discard;
    for (int i = 0; i < _wall_count; i++) {
        vec4 steps = uintBitsToFloat(_fetch(_walls, uint(3 * i)));
        vec3 wall = uintBitsToFloat(_fetch(_walls, uint(3 * i + 1)).xyz);
        mat2 to_cells = mat2(steps.xy, steps.zw);
        vec2 from = to_cells * _light.xy + wall.xy, to = to_cells * _point + wall.xy;
        if (_blocked(from, to, _fetch(_walls, uint(3 * i + 2)).xyz, wall.z)) discard;
    }
    float strength = 1.0 - pow(max(1.0 - left * left, 1e-9), _light.w);
    _colour = vec4(1.0 - _hue * strength, 1.0);
}
