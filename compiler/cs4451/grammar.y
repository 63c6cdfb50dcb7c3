/* The CS4451 format. It goes by lines, so each token is a whole line, sorted by lines.c. A line
 * that is missing has a rule of its own, and after any other mistake the next element starts
 * afresh. */

%require "3.8"
%expect 0
%define api.prefix {cs4451_}
%define api.token.prefix {LINE_}
%define api.pure full
%define api.value.type {const struct line *}
%define parse.error custom
%param {struct cs4451_parser *p}

%code requires {
struct cs4451_parser;
struct line;
}

%code provides {
int cs4451_lex(const struct line **line, struct cs4451_parser *p);
}

%code {
#include "compiler/cs4451/parser.h"

/* Bison calls this only when its stack is full, and elements do not nest. */
#define cs4451_error(p, message) ((void)0)
}

%token END 0

/* The first line of an element. */
%token SOLID LIGHT POLYGON MESH GROUP WINDOW UNKNOWN

%token COLOR VERTEX_COUNT VERTEX FACE_COUNT FACE TRANSFORMATION SETTING NAMES NUMBERS

%%

file
    : %empty
    | file element                  { cs4451_close(p); yyerrok; }
    | file error
    ;

element
    : SOLID                         { cs4451_solid(p, $1); }
    | light color
    | polygon vertices
    | mesh vertices faces
    | group transformation children
    | window settings root
    | unknown body
    ;

light: LIGHT                        { cs4451_light(p, $1); } ;
polygon: POLYGON                    { cs4451_polygon(p, $1); } ;
mesh: MESH                          { cs4451_mesh(p, $1); } ;
group: GROUP                        { cs4451_group(p, $1); } ;
window: WINDOW                      { cs4451_window(p, $1); } ;
unknown: UNKNOWN                    { cs4451_refuse_element(p, $1); } ;

color
    : COLOR                         { cs4451_light_color(p, $1); }
    | %empty                        { cs4451_end_light(p); }
    ;

vertices
    : vertex_count vertex_lines     { cs4451_end_list(p, "vertex", "vertices"); }
    ;

vertex_count
    : VERTEX_COUNT                  { cs4451_count(p, SYNTAX_VERTICES, $1); }
    | %empty                        { cs4451_no_count(p, "its number of vertices"); }
    ;

vertex_lines
    : %empty
    | vertex_lines VERTEX           { cs4451_vertex(p, $2); }
    ;

faces
    : face_count face_lines         { cs4451_end_list(p, "face", "faces"); }
    ;

face_count
    : FACE_COUNT                    { cs4451_count(p, SYNTAX_FACES, $1); }
    | %empty                        { cs4451_no_count(p, "its number of faces"); }
    ;

face_lines
    : %empty
    | face_lines FACE               { cs4451_face(p, $2); }
    ;

transformation
    : TRANSFORMATION                { cs4451_transformation(p, $1); }
    | %empty                        { cs4451_missing(p, "a transformation, such as 'identity'"); }
    ;

children
    : NAMES                         { cs4451_children(p, $1); }
    | %empty
    ;

settings
    : %empty
    | settings SETTING              { cs4451_setting(p, $2); }
    ;

root
    : NAMES                         { cs4451_end_window(p, $1); }
    | %empty                        { cs4451_end_window(p, NULL); }
    ;

body
    : %empty
    | body body_line                { cs4451_reach(p, $2); }
    ;

body_line: NUMBERS | TRANSFORMATION | SETTING | NAMES ;

%%

static int yyreport_syntax_error(const yypcontext_t *context, struct cs4451_parser *p) {
    cs4451_refuse_line(p);
    return 0;
}
