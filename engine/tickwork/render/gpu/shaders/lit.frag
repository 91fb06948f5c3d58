// What the picture is multiplied by, given the darkness that the lights leave.
uniform sampler2D _darkness;
uniform vec3 _ambient;
uniform bool _soften; // whether to blur it, for the hard edges that walls leave

out vec4 _colour;

void main() {
    vec2 uv = gl_FragCoord.xy / _target, gap = 1.33 / vec2(textureSize(_darkness, 0));
    int taps = _soften ? 9 : 1;
    vec3 light = vec3(1.0);
    for (int i = 0; i < taps; i++) {
        vec2 aside = vec2((i + 1) % 3 - 1, (i / 3 + 1) % 3 - 1);
        light -= textureLod(_darkness, uv + aside * gap, 0.0).rgb / float(taps);
    }
    // Grain hides bands. It dies away at both ends, so that dark stays dark and full light is exact.
    light += _grain(gl_FragCoord.xy) * min(min(light, 1.0 - light), 3.0 / 255.0);
    _colour = vec4(mix(_ambient, vec3(1.0), light), 1.0);
}
