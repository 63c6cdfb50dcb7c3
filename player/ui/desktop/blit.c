#include "player/ui/desktop/blit.h"

#include "player/shader.h"

static const char VERTEX_SHADER[] =
    "#version 330 core\n"
    "uniform vec4 corners;\n"
    "out vec2 place;\n"
    "void main() {\n"
    "    place = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
    "    gl_Position = vec4(mix(corners.xy, corners.zw, place), 0.0, 1.0);\n"
    "}\n";

static const char FRAGMENT_SHADER[] = "#version 330 core\n"
                                      "uniform sampler2D canvas;\n"
                                      "in vec2 place;\n"
                                      "out vec4 color;\n"
                                      "void main() { color = texture(canvas, place); }\n";

bool ui_blitter_init(struct ui_blitter *blitter) {
    blitter->program = shader_link((const char *[]){"", "", "", VERTEX_SHADER},
                                   (const char *[]){"", "", "", FRAGMENT_SHADER});
    blitter->corners = glGetUniformLocation(blitter->program, "corners");
    glGenVertexArrays(1, &blitter->vertex_array);
    glGenTextures(1, &blitter->texture);
    glBindTexture(GL_TEXTURE_2D, blitter->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return blitter->program != 0;
}

void ui_blit(const struct ui_blitter *blitter, const struct ui_canvas *canvas, struct ui_area area,
             int width, int height) {
    glViewport(0, 0, width, height);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, blitter->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, canvas->width, canvas->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, canvas->pixels.items);
    glUseProgram(blitter->program);
    glUniform4f(blitter->corners, (float)(2.0 * area.left / width - 1),
                (float)(1 - 2.0 * area.top / height), (float)(2.0 * area.right / width - 1),
                (float)(1 - 2.0 * area.bottom / height));
    glBindVertexArray(blitter->vertex_array);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glDisable(GL_BLEND);
}
