// The extensions of WebGL2 that emscripten has no binding for. glad/gl.h declares them.
/* global mergeInto, LibraryManager, GLctx */

mergeInto(LibraryManager.library, {
    webgl_has_clip_control: function () {
        return GLctx.getExtension("EXT_clip_control") !== null;
    },
    glClipControl: function (origin, depth) {
        GLctx.getExtension("EXT_clip_control").clipControlEXT(origin, depth);
    },
});
