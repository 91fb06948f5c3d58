// Paints an image, a box, a disc, a polygon or a cell of a line, with premultiplied alpha.
uniform sampler2DArray _atlas;
uniform usampler2D _pieces, _corners, _segments, _members;
uniform bool _smooth; // false for pixel art

flat in vec4 _box;
flat in vec4 _axes;
flat in vec4 _tint;
flat in vec4 _clip;
flat in uvec4 _record;
flat in uvec4 _detail;
flat in uint _flags;
flat in vec2 _notes;

out vec4 _colour;

const float _MOST_TAPS = 6.0; // along each axis

// How many pieces a picture of some size is cut into, across and down.
uvec2 _cuts(vec2 frame) {
    return (uvec2(max(frame - 1.0, 1.0)) + _PIECE - 2u) / (_PIECE - 1u);
}

// The colour at a point of a picture, in its own pixels. It is at `place`, or with `columns` its
// pieces are listed from there.
vec4 _texel(vec2 point, vec2 frame, uint place, uint columns) {
    point = clamp(point, vec2(0.5), frame - 0.5);
    if (columns > 0u) {
        float pitch = float(_PIECE - 1u);
        vec2 piece = floor(clamp(point - 0.5, vec2(0.0), max(frame - 1.5, 0.0)) / pitch);
        place = _fetch(_pieces, place + uint(piece.y) * columns + uint(piece.x)).x;
        point -= piece * pitch;
    }
    point += vec2(place % _PAGE, place / _PAGE % _PAGE);
    return textureLod(_atlas, vec3(point / float(_PAGE), place / (_PAGE * _PAGE)), 0.0).bgra;
}

// Shrunk art is averaged here, from the largest mipmap that takes few enough samples.
vec4 _image(vec2 p, vec2 frame) {
    vec2 footprint = frame / _box.zw;
    vec2 point = p * footprint + frame / 2.0;
    if (!_smooth) {
        // A tie goes the way that it does in software, which flips before it scales.
        vec2 tie = 0.002 - 0.004 * vec2((_flags & _FLIP_X) != 0u, (_flags & _FLIP_Y) != 0u);
        vec2 middle = floor(frame / 2.0);
        point = floor((p - tie) * footprint + (frame / 2.0 - middle)) + middle + 0.5;
    }
    footprint = min(footprint, frame);
    uint place = _record.w, columns = (_record.z & 65535u) == _PIECES ? _record.z >> 16 : 0u;
    // An image's mipmaps are listed one after another, from where a shape has its colour.
    for (uint next = _detail.x; next > 0u && max(frame.x, frame.y) >= float(_LEAST_MIPMAPPED);) {
        if (min(footprint.x, footprint.y) <= _MOST_TAPS) break;
        frame = ceil(frame / float(_MIPMAP_STEP));
        point /= float(_MIPMAP_STEP);
        footprint /= float(_MIPMAP_STEP);
        uvec2 cuts = _cuts(frame);
        place = next - 1u;
        columns = cuts.x;
        next += cuts.x * cuts.y;
    }
    ivec2 taps = _smooth ? ivec2(clamp(ceil(footprint - 0.01), 1.0, _MOST_TAPS)) : ivec2(1);
    vec2 gap = (footprint - 1.0) / max(vec2(taps - 1), 1.0);
    point -= gap * vec2(taps - 1) / 2.0;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < taps.x * taps.y; i++) {
        sum += _texel(point + gap * vec2(i % taps.x, i / taps.x), frame, place, columns);
    }
    return sum / float(taps.x * taps.y);
}

// How far inside the polygon a point is.
float _polygon(vec2 p, vec2 scale) {
    uint count = _record.z >> 16;
    vec2 a = uintBitsToFloat(_fetch(_corners, _record.w + count - 1u).xy) * scale - p;
    float nearest = 1e30;
    bool inside = false;
    for (uint i = 0u; i < count; i++) {
        vec2 b = uintBitsToFloat(_fetch(_corners, _record.w + i).xy) * scale - p;
        vec2 along = b - a;
        vec2 away = a - along * clamp(dot(a, along) / max(dot(along, along), 1e-20), -1.0, 0.0);
        nearest = min(nearest, dot(away, away));
        if ((a.y > 0.0) != (b.y > 0.0) && a.x < a.y / along.y * along.x) inside = !inside;
        a = b;
    }
    return inside ? sqrt(nearest) : -sqrt(nearest);
}

float _cover(float depth) {
    return _smooth ? clamp(depth + 0.5, 0.0, 1.0) : step(0.0, depth);
}

// The greatest alpha that any of a cell's segments gives a point. kernels/lines.py is the same.
float _line(vec2 point) {
    float most = 0.0;
    for (uint i = _record.x; i < _record.y; i++) {
        uint at = 2u * _fetch(_members, i).x;
        vec4 start = uintBitsToFloat(_fetch(_segments, at));
        vec4 change = uintBitsToFloat(_fetch(_segments, at + 1u));
        vec2 p = point - start.xy;
        float along = min(dot(p, change.xy) / max(dot(change.xy, change.xy), 1e-12), 1.0);
        float share = max(along, 0.0), radius = start.z + change.z * share;
        float cover = min(_cover(radius - length(p - change.xy * share)), 2.0 * radius);
        // Alpha goes on falling behind the start, or each round end would show as a step.
        most = max(most, cover * (start.w + change.w * along));
    }
    return most;
}

// The frame's colour at a point, in the target's pixels from its centre and along its axes.
vec4 _shade(vec2 p) {
    uint kind = _record.z & 65535u;
    vec2 frame = uintBitsToFloat(_record.xy), reach = _box.zw / 2.0, scale = _box.zw / frame;
    vec3 line = uintBitsToFloat(_detail.yzw);
    float outline = line.x * min(scale.x, scale.y), radius = line.y;
    vec4 colour = _rgba(_detail.x);
    colour.rgb *= colour.a;
    if (kind < _BOX) colour = _image(p, frame);
    // Two half-covered pixels do not add up to a covered one, so solid things that stand edge to
    // edge would show a seam. Doubling their cover hides it, and leaves their centroid true.
    bool abuts = _notes.y > 0.0 && colour.a * _tint.a > 0.99 && (_flags & _ADDS) == 0u;
    float boost = abuts && outline == 0.0 && radius == 0.0 && kind != _DISC ? 2.0 : 1.0;

    if (kind < _BOX || (kind == _BOX && outline == 0.0 && radius == 0.0)) {
        vec2 cover = min(clamp(reach + 0.5 - abs(p), vec2(0.0), _box.zw) * boost, 1.0);
        if (!_smooth || (_flags & _TILED) != 0u) {
            // Off the pixel's very centre, where an edge so often is.
            cover = step(abs(p + vec2(0.0137) * mat2(_axes.xy, _axes.zw)), reach + 0.002);
        }
        return colour * cover.x * cover.y;
    }
    float depth;
    if (kind == _DISC) {
        depth = (1.0 - length(p / reach)) * min(reach.x, reach.y);
    } else if (kind == _BOX) {
        vec2 beyond = abs(p) - reach + radius;
        depth = radius - length(max(beyond, 0.0)) - min(max(beyond.x, beyond.y), 0.0);
    } else {
        depth = _polygon(p, scale);
    }
    depth += line.z + (boost > 1.0 && _notes.y > 1.0 ? 0.6 : 0.0);
    float hole = outline > 0.0 ? _cover(depth - (_smooth ? outline : max(outline, 1.0))) : 0.0;
    return colour * min((_cover(depth) - hole) * boost, 1.0);
}

#ifdef _EFFECT
flat in uint _instance;
uniform usampler2D _values;
uniform uint _base; // the instance whose values come first
uniform float _margin, _phase;

uniform float time;
float amount;
vec2 size;

vec4 _premultiplied(vec2 uv) {
    return _shade((uv - 0.5) * _box.zw);
}

vec4 _straight(vec4 colour) {
    return colour.a > 0.0 ? vec4(colour.rgb / colour.a, colour.a) : vec4(0.0);
}

vec4 pixel(vec2 uv) {
    return _straight(_premultiplied(uv));
}

vec4 _value(uint field, uint fields) {
    return uintBitsToFloat(_fetch(_values, (_instance - _base) * fields + field));
}

void _bind();
vec4 effect(vec2 uv);

vec4 _affected(vec2 p) {
    amount = _notes.x;
    size = uintBitsToFloat(_record.xy);
    _bind();
    vec4 colour = clamp(effect(p / _box.zw + 0.5), 0.0, 1.0);
    // The quad is a little larger than what it shows, and an effect may fill all that it is given.
    vec2 reach = _box.zw * (0.5 + _margin / size) + uintBitsToFloat(_detail.w) + 0.49;
    return any(greaterThan(abs(p), reach)) ? vec4(0.0) : vec4(colour.rgb * colour.a, colour.a);
}
#endif

void main() {
    vec2 point = gl_FragCoord.xy;
    if (any(lessThan(point, _clip.xy)) || any(greaterThan(point, _clip.zw))) discard;
    vec2 p = (point - _box.xy) * mat2(_axes.xy, _axes.zw);
    vec4 colour;
    if ((_flags & _FRAME_MASK) == _LINE) colour = vec4(_line(point));
#ifdef _EFFECT
    else if ((_flags & _AFFECTED) != 0u) colour = _affected(p);
#endif
    else colour = _shade(p);
    colour.rgb = _tint.rgb * ((_flags & _FILLED) != 0u ? colour.aaa : colour.rgb);
    if ((_flags & _ADDS) != 0u) colour.a = 0.0;
    _colour = colour * _tint.a;
}
