// The GLSL programs. Colours leave them multiplied by their alpha.

/** A texel less opaque than this is not drawn. */
export const leastOpacity = 0.3;
/** The share of the way to the eye by which lines and dots are lifted off the surface. */
export const strokeLift = 0.004;

export const shaderPreamble = `#version 300 es
precision highp float;
uniform mat4 camera;
uniform vec3 eye;
uniform vec4 colour;
uniform float pixelRatio;
`;

/** The model's faces. Back faces are striped, so that colour alone need not tell them. */
export const surfaceShaders = [`
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 faceNormal;
layout(location = 2) in vec2 cornerUv;
centroid out vec2 uv;
out vec3 weights;
flat out vec3 normal;
void main() {
  uv = vec2(cornerUv.x, 1.0 - cornerUv.y);
  weights = vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2)));
  normal = faceNormal;
  gl_Position = camera * vec4(position, 1);
}`, `
uniform sampler2D picture;
uniform vec3 light;
uniform float textured, wireframe, warns, opacity;
centroid in vec2 uv;
in vec3 weights;
flat in vec3 normal;
out vec4 pixel;
void main() {
  vec4 texel = texture(picture, uv);
  vec3 base = mix(vec3(0.8, 0.82, 0.86), texel.rgb / max(texel.a, 0.01), textured * min(1.0, texel.a * 2.0));
  vec3 facing = gl_FrontFacing ? normal : -normal;
  float stripe = step(0.5, fract((gl_FragCoord.x + gl_FragCoord.y) / (12.0 * pixelRatio)));
  base = mix(base, colour.rgb * (0.8 + 0.2 * stripe), warns * 0.92);
  base *= 0.66 + 0.08 * facing.y + 0.4 * max(0.0, dot(facing, light));

  vec3 perPixel = fwidth(weights) * pixelRatio;
  vec3 pixels = weights / perPixel;
  float wire = wireframe * (1.0 - smoothstep(0.1, 0.9, min(pixels.x, min(pixels.y, pixels.z))));
  // Wires fade on triangles so small that they would be nothing else.
  wire *= 1.0 - 0.85 * smoothstep(0.08, 0.4, min(perPixel.x, min(perPixel.y, perPixel.z)));
  if (textured > 0.0 && texel.a < ${leastOpacity} && wire < 0.4) {
    discard;
  }
  vec3 wireColour = dot(base, vec3(0.3, 0.6, 0.1)) < 0.2 ? vec3(0.5, 0.55, 0.65) : vec3(0.05, 0.07, 0.12);
  pixel = vec4(mix(base, wireColour, wire * 0.42), 1) * opacity;
}`];

/** Marks lie on the surface, so they are brought a little towards the eye. */
const lifted = `
vec4 lifted(vec3 position, float share) {
  return camera * vec4(mix(position, eye, share), 1);
}`;

export const fillShaders = [`${lifted}
layout(location = 0) in vec3 position;
void main() {
  gl_Position = lifted(position, 0.0005);
}`, `
out vec4 pixel;
void main() {
  pixel = vec4(colour.rgb, 1) * colour.a;
}`];

/** A line of some width in pixels, with round ends. One without length is a dot, so no fault is too small to see. */
export const strokeShaders = [`${lifted}
layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
uniform vec2 halfCanvas;
uniform float radius;
out vec3 placeTimesDepth;
flat out float span;
vec4 inFront(vec4 end, vec4 other) {
  float depth = end.z + end.w;
  return depth < 0.0 ? mix(end, other, min(1.0, depth / (depth - other.z - other.w))) : end;
}
void main() {
  vec4 start = lifted(from, ${strokeLift}), stop = lifted(to, ${strokeLift});
  vec4 a = inFront(start, stop), b = inFront(stop, start);
  vec2 way = (b.xy / b.w - a.xy / a.w) * halfCanvas;
  span = length(way);
  way = span > 0.01 ? way / span : vec2(1, 0);
  vec2 corner = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * (radius + 1.0);
  gl_Position = corner.x < 0.0 ? a : b;
  gl_Position.xy += (way * corner.x + vec2(-way.y, way.x) * corner.y) / halfCanvas * gl_Position.w;
  placeTimesDepth = vec3(corner.x + (corner.x < 0.0 ? 0.0 : span), corner.y, 1) * gl_Position.w;
}`, `
uniform float radius, dashed;
in vec3 placeTimesDepth;
flat in float span;
out vec4 pixel;
void main() {
  vec2 place = placeTimesDepth.xy / placeTimesDepth.z;
  float cover = clamp(radius + 0.5 - distance(place, vec2(clamp(place.x, 0.0, span), 0)), 0.0, 1.0);
  cover *= 1.0 - dashed * step(6.0, mod(max(0.0, place.x), 10.0));
  pixel = vec4(colour.rgb, 1) * colour.a * cover;
}`];

/** A grid under the model, which shows which way is up. */
export const floorShaders = [`
uniform float height;
out vec2 place;
void main() {
  place = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * 2.0;
  gl_Position = camera * vec4(place.x, height - 0.004, place.y, 1);
}`, `
in vec2 place;
out vec4 pixel;
void main() {
  vec2 cell = place * 5.0;
  vec2 pixels = abs(fract(cell - 0.5) - 0.5) / fwidth(cell) / pixelRatio;
  float line = (1.0 - min(1.0, min(pixels.x, pixels.y))) * (1.0 - smoothstep(0.4, 1.9, length(place)));
  pixel = vec4(colour.rgb, 1) * colour.a * line;
}`];
