// What the picture is multiplied by, given the darkness that the lights leave.
uniform sampler2D _darkness;
uniform vec3 _ambient;

out vec4 _colour;

void main() {
    vec3 light = 1.0 - texture(_darkness, gl_FragCoord.xy / _target).rgb;
    // Grain hides bands. It dies away at both ends, so that dark stays dark and full light is exact.
    light += _grain(gl_FragCoord.xy) * min(min(light, 1.0 - light), 3.0 / 255.0);
    _colour = vec4(mix(_ambient, vec3(1.0), light), 1.0);
}
