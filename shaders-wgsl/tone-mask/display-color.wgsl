// The part of the pixel's colour that shows as it is, whatever the exposure and the tone mapping.
var<private> displayColor: vec3f;
