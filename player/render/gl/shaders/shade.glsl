// Phong shading. It precedes the fragment shaders of meshes and spheres.

flat in vec4 v_color;    // a is how much of the highlight to mix in
flat in vec4 v_material; // ka, kd, ks, ksp
flat in float v_metalness;
flat in float v_alpha;

float alpha() {
#if TRANSLUCENT
    return v_alpha;
#else
    return 1.0;
#endif
}

// As in C, and unlike GLSL's pow, 0 to the power 0 is 1. A negative base counts as 0.
float power(float base, float exponent) {
    return base > 0.0 ? pow(base, exponent) : float(exponent == 0.0);
}

vec3 diffuse = vec3(0.0);
vec3 specular = vec3(0.0);

// r.v is found as l.m, where m is the mirror image of v, which all lights share.
void receive(int index, Light light, vec3 point, vec3 normal, vec3 mirrored) {
    vec3 to_light = light.axis.xyz;
    vec3 intensity = light.color.rgb;
    if (index >= LIGHT_ENDS.x) {
        vec3 path = light.place.xyz - point;
        to_light = unit(path);
        if (index >= LIGHT_ENDS.y) {
            float reach = max(dot(path, to_light) + light.place.w, TINY);
            intensity *= exp2(min(light.fade.x - light.color.w * log2(reach), 100.0)) *
                         power(dot(to_light, light.axis.xyz), light.axis.w);
        }
    }
    diffuse += intensity * max(dot(normal, to_light), 0.0);
#if MATERIAL
    specular += intensity * power(min(dot(mirrored, to_light), 1.0), v_material.w);
#endif
}

#define RECEIVE(i) if (i < LIGHT_ENDS.z) receive(i, lights[i], point, normal, mirrored)

// `normal` is a unit vector on the viewer's side of the surface.
vec3 shade(vec3 color, vec3 point, vec3 normal) {
    vec3 mirrored = reflect(unit(point * viewer.w - viewer.xyz), normal);
#if UNROLLED
    // Mesa's software renderer unrolls no loop, and in one it fetches a light anew for each pixel.
    RECEIVE(0); RECEIVE(1); RECEIVE(2); RECEIVE(3); RECEIVE(4); RECEIVE(5); RECEIVE(6); RECEIVE(7);
#else
    for (int i = 0; i < LIGHT_ENDS.z; i++) {
        RECEIVE(i);
    }
#endif
#if UNLIT
    vec3 lit = color;
#elif MATERIAL
    vec3 lit = color * (v_material.x * ambient.rgb + v_material.y * diffuse) +
               v_material.z * mix(vec3(1.0), color, v_metalness) * specular;
#else
    vec3 lit = color * (ambient.rgb + diffuse);
#endif
    return mix(clamp(lit, 0.0, 1.0), highlight.rgb, v_color.a);
}
