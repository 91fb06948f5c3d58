// Places one instance. kernels/instance.py has the layout, and atlas.py that of a frame's record.
uniform usampler2D _order, _cores, _shapes, _extras, _records;
uniform int _first;    // where in _order to start, or -1 to take the instances as they lie
uniform mat2 _view;    // with _origin, from an instance's place to the target's pixels
uniform vec2 _origin;
uniform float _zoom;
uniform float _turn;   // degrees that the camera is turned
uniform bool _snap;    // whether everything keeps to whole pixels
uniform float _margin; // pixels of the frame that an effect may paint beyond it

flat out vec4 _box;    // the centre and the size, in the target's pixels
flat out vec4 _axes;   // the directions of the frame's x and y
flat out vec4 _tint;
flat out vec4 _clip;
flat out uvec4 _record;
flat out uvec4 _detail;
flat out uint _flags;
flat out uint _instance;
flat out vec2 _notes;  // an effect's amount; 1 if it may abut another, and 2 if it grows to

// A hair over a half, so that rounding error cannot flicker a tie.
vec2 _round(vec2 value) {
    return floor(value + 0.5002);
}

void main() {
    uint i = _first < 0 ? uint(gl_InstanceID) : _fetch(_order, uint(_first + gl_InstanceID)).x;
    uvec4 core = _fetch(_cores, i);
    uint flags = core.z;
    vec4 shape = vec4(1.0, 1.0, 0.0, 1.0);
    uvec4 extra = uvec4(0u);
    if ((flags & _SHAPED) != 0u) shape = uintBitsToFloat(_fetch(_shapes, i));
    if ((flags & (_ANCHORED | _CLIPPED)) != 0u) extra = _fetch(_extras, i);
    _tint = _rgba(core.w);
    _clip = vec4(0.0, 0.0, _target);
    if ((flags & _CLIPPED) != 0u) {
        _clip = vec4(extra.z & 65535u, extra.z >> 16, extra.w & 65535u, extra.w >> 16);
    }
    _flags = flags;
    if ((flags & _FRAME_MASK) == _LINE) {
        _record = _fetch(_shapes, i);
        vec2 reach = _corner(gl_VertexID) * float(_CELL / 2u);
        gl_Position = _on_target(uintBitsToFloat(core.xy) + reach);
        return;
    }
    uvec4 record = _fetch(_records, 2u * (flags & _FRAME_MASK));

    // A driver's sine of a right angle is not exact.
    float angle = shape.z - _turn;
    bool upright = abs(angle - 90.0 * round(angle / 90.0)) < 1e-4;
    vec2 across = vec2(cos(radians(angle)), sin(radians(angle)));
    if (upright) across = round(across);
    vec2 mirror = sign(shape.xy);
    mirror *= vec2((flags & _FLIP_X) != 0u ? -1.0 : 1.0, (flags & _FLIP_Y) != 0u ? -1.0 : 1.0);
    mat2 axes = mat2(across * mirror.x, vec2(-across.y, across.x) * mirror.y);

    vec2 scale = abs(shape.xy) * _zoom;
    vec2 size = uintBitsToFloat(record.xy) * scale;
    vec2 anchor = (flags & _ANCHORED) != 0u ? uintBitsToFloat(extra.xy) : vec2(0.5);
    vec2 at = _view * uintBitsToFloat(core.xy) + _origin;
    vec2 offset = axes * ((0.5 - anchor) * size);
    bool sideways = abs(across.y) > abs(across.x);
    vec2 reach = (sideways ? size.yx : size) / 2.0;
    vec2 centre = at + offset;
    // Under a camera that is askew, rounding each tile's place by itself would open seams.
    bool snap = _snap && abs(_turn - 90.0 * round(_turn / 90.0)) < 1e-4;
    // Rounding may part polygons that share an edge, so they grow to meet, as in software.
    bool bleeds = snap && (record.z & 65535u) == _POLYGON && fract(_zoom) != 0.0;
    if (snap || (upright && (flags & _CRISP) != 0u)) {
        size = ceil(size - 1e-3);
        vec2 whole = (sideways ? size.yx : size) / 2.0;
        vec2 unrounded = across.x == 1.0 && !bleeds ? reach : whole, corner = centre - unrounded;
        centre += (_round(corner) - corner) + (whole - unrounded);
    } else if (upright && scale == vec2(1.0) && (flags & _TILED) == 0u) {
        // Art of an odd size is sharp too, when it stands on a whole pixel.
        centre = at + _round(offset - reach) + reach;
    }

    _box = vec4(centre, size);
    _axes = vec4(axes[0], axes[1]);
    _record = record;
    _detail = _fetch(_records, 2u * (flags & _FRAME_MASK) + 1u);
    _instance = i;
    _notes = vec2(shape.w, fract(shape.z / 90.0) == 0.0 && min(size.x, size.y) >= 8.0);
    if (bleeds) _notes.y *= 2.0;
    float margin = (flags & _AFFECTED) != 0u ? _margin : 0.0;
    vec2 outer = size / 2.0 + float(bleeds) + margin * scale + uintBitsToFloat(_detail.w) + 0.52;
    gl_Position = _on_target(centre + axes * (_corner(gl_VertexID) * outer));
    // A driver clips a vast quad roughly. The fragment shader finds the true edges anyway.
    if (outer.x + outer.y > 1e5) gl_Position = vec4(_corner(gl_VertexID), 0.0, 1.0);
}
