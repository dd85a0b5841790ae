// The part of the pixel's colour that shows as it is, whatever the exposure and the tone mapping.
vec3 displayColor = vec3(0.0);
