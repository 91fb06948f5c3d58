// The share of the darkness that one light leaves. The light map is the product of these.
uniform usampler2D _walls; // for each: its corner and cell size; its columns, rows and first cell
uniform usampler2D _cells;
uniform int _wall_count;

in vec2 _point;
flat in vec4 _light;
flat in vec3 _hue;

out vec4 _colour;

// Whether a ray comes out of a solid cell on its way, so that walls themselves are lit. The cell
// that it starts in is clear, so that a torch can hang on a wall. The ends are in cells.
bool _blocked(vec2 from, vec2 to, uvec3 grid) {
    vec2 along = to - from, size = vec2(grid.xy), own = floor(from);
    along = mix(along, vec2(1e-6), lessThan(abs(along), vec2(1e-6)));
    // Only the part of the ray that is on the grid, or one cell off it, is walked.
    vec2 a = (-0.5 - from) / along, b = (size + 0.5 - from) / along;
    vec2 near = min(a, b), far = max(a, b);
    float t = max(max(near.x, near.y), 0.0), end = min(min(far.x, far.y), 1.0);
    vec2 cell = floor(from + along * t), way = sign(along);
    vec2 next = (cell + max(way, 0.0) - from) / along, stride = way / along;
    bool was = false;
    for (int i = 0; i < 4096 && t <= end; i++) {
        bool solid = cell != own && cell == clamp(cell, vec2(0.0), size - 1.0);
        solid = solid && _fetch(_cells, grid.z + uint(cell.y) * grid.x + uint(cell.x)).x != 0u;
        if (was && !solid) return true;
        was = solid;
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
        vec4 wall = uintBitsToFloat(_fetch(_walls, uint(2 * i)));
        vec4 ends = (vec4(_light.xy, _point) - wall.xyxy) / wall.zwzw;
        if (_blocked(ends.xy, ends.zw, _fetch(_walls, uint(2 * i + 1)).xyz)) discard;
    }
    float strength = 1.0 - pow(max(1.0 - left * left, 1e-9), _light.w);
    _colour = vec4(1.0 - _hue * strength, 1.0);
}
