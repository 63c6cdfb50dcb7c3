/* The server's life: start-up, the documents' changes, and shutdown. It hands all else to jobs. */
#include "compiler/lsp/features.h"
#include "compiler/lsp/jobs.h"
#include "compiler/lsp/lsp.h"
#include "runtime/scene.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

struct server {
    enum {
        SERVER_STARTING,
        SERVER_RUNNING,
        SERVER_SHUT_DOWN
    } state;
    bool is_exiting;
    struct workspace workspace;
    struct jobs jobs;
};

static void refuse(json_t *id, enum lsp_error code, json_t *message) {
    transport_send(stdout, lsp_response(id, "error", lsp_error(code, message)));
}

/* ---- Notifications. Each is false if its parameters are malformed. ---- */

static void add_folders(struct workspace *workspace, const json_t *folders, bool adds) {
    for (size_t i = 0; i < json_array_size(folders); i++) {
        const char *uri = lsp_member_text(json_array_get(folders, i), "uri");
        if (adds) {
            json_object_set_new(workspace->folders, uri, json_true());
        } else {
            json_object_del(workspace->folders, uri);
        }
    }
}

static bool change_folders(struct server *server, const json_t *params) {
    add_folders(&server->workspace, lsp_member(params, "event.removed"), false);
    add_folders(&server->workspace, lsp_member(params, "event.added"), true);
    return true;
}

static bool open_document(struct server *server, const json_t *params) {
    struct document *document =
        workspace_open(&server->workspace, lsp_member(params, "textDocument"));
    jobs_forget(&server->jobs, document);
    return document != NULL;
}

static struct document *document_in(const struct server *server, const json_t *params) {
    return workspace_find(&server->workspace, lsp_member_text(params, "textDocument.uri"));
}

static bool change_document(struct server *server, const json_t *params) {
    struct document *document = document_in(server, params);
    jobs_forget(&server->jobs, document);
    return document != NULL && workspace_change(&server->workspace, document, params);
}

static bool close_document(struct server *server, const json_t *params) {
    struct document *document = document_in(server, params);
    if (document != NULL) {
        jobs_forget(&server->jobs, document);
        json_decref(document->diagnostics);
        document->diagnostics = json_array();
        jobs_publish(&server->jobs, document);
        workspace_close(&server->workspace, document);
    }
    return document != NULL;
}

static bool cancel_request(struct server *server, const json_t *params) {
    jobs_cancel(&server->jobs, lsp_member(params, "id"));
    return true;
}

/* Any of them, a save too, may have changed what some document reads. A notification can get no
 * reply, so a fault goes to the client's log. */
static void take_notification(struct server *server, const char *method, const json_t *params) {
    static const struct {
        const char *method;
        bool (*take)(struct server *server, const json_t *params);
    } notifications[] = {{"textDocument/didOpen", open_document},
                         {"textDocument/didChange", change_document},
                         {"textDocument/didClose", close_document},
                         {"workspace/didChangeWorkspaceFolders", change_folders},
                         {"$/cancelRequest", cancel_request}};
    server->is_exiting = strcmp(method, "exit") == 0;
    jobs_look_again(&server->jobs);
    for (size_t i = 0; server->state == SERVER_RUNNING && i < COUNT_OF(notifications); i++) {
        if (strcmp(method, notifications[i].method) == 0 &&
            !notifications[i].take(server, params)) {
            transport_send(
                stdout,
                json_pack("{ss ss s{si so}}", "jsonrpc", "2.0", "method", "window/logMessage",
                          "params", "type", 1, "message",
                          lsp_format("%s is malformed, or its document is not open", method)));
        }
    }
}

/* ---- Requests ---- */

static void initialize(struct server *server, json_t *id, const json_t *params) {
    struct workspace *workspace = &server->workspace;
    workspace->capabilities = json_incref(lsp_member(params, "capabilities"));
    add_folders(workspace, lsp_member(params, "workspaceFolders"), true);
    if (json_object_size(workspace->folders) == 0) {
        json_object_set_new(workspace->folders, lsp_member_text(params, "rootUri"), json_true());
    }
    server->state = SERVER_RUNNING;
    transport_send(stdout, lsp_response(id, "result",
                                        json_pack("{so s{ss ss}}", "capabilities",
                                                  features_capabilities(workspace), "serverInfo",
                                                  "name", "scenec", "version", SCENE_VERSION)));
}

static void take_request(struct server *server, const char *method, json_t *request) {
    json_t *id = lsp_member(request, "id");
    bool initializes = strcmp(method, "initialize") == 0;
    if (server->state == SERVER_STARTING && initializes) {
        initialize(server, id, lsp_member(request, "params"));
    } else if (server->state == SERVER_STARTING) {
        refuse(id, LSP_NOT_INITIALIZED, json_string("initialize must come first"));
    } else if (server->state == SERVER_SHUT_DOWN) {
        refuse(id, LSP_INVALID_REQUEST, json_string("the server has been shut down"));
    } else if (initializes) {
        refuse(id, LSP_INVALID_REQUEST, json_string("initialize may come only once"));
    } else if (strcmp(method, "shutdown") == 0) {
        jobs_finish(&server->jobs);
        server->state = SERVER_SHUT_DOWN;
        transport_send(stdout, lsp_response(id, "result", json_null()));
    } else if (features_include(method)) {
        jobs_answer(&server->jobs, request);
    } else {
        refuse(id, LSP_METHOD_NOT_FOUND, lsp_format("there is no method '%s'", method));
    }
}

/* The server asks nothing, so it ignores a response. */
static void take_message(struct server *server, json_t *message) {
    const char *version = lsp_member_text(message, "jsonrpc");
    const char *method = lsp_member_text(message, "method");
    json_t *id = lsp_member(message, "id");
    bool has_sound_id = json_is_number(id) || json_is_string(id);
    if (method == NULL &&
        (lsp_member(message, "result") != NULL || lsp_member(message, "error") != NULL)) {
        return;
    }
    if (method == NULL || version == NULL || strcmp(version, "2.0") != 0 ||
        (id != NULL && !has_sound_id)) {
        refuse(has_sound_id ? id : NULL, LSP_INVALID_REQUEST,
               json_string("this is no request or notification of JSON-RPC 2.0"));
    } else if (id == NULL) {
        take_notification(server, method, lsp_member(message, "params"));
    } else {
        take_request(server, method, message);
    }
}

/* ---- The loop ---- */

/* Whatever has come is taken before any check starts, so a burst of edits costs one. */
static void serve(struct server *server, struct inbox *inbox) {
    for (bool is_open = true; is_open && !server->is_exiting && !ferror(stdout);) {
        json_t *message = NULL;
        json_t *complaint = NULL;
        if (!jobs_have_room(&server->jobs)) {
            jobs_wait(&server->jobs, -1);
        } else if (!inbox_take(inbox, &message, &complaint)) {
            bool can_read =
                server->state == SERVER_SHUT_DOWN || jobs_wait(&server->jobs, STDIN_FILENO);
            is_open = !can_read || transport_read(&inbox->bytes, STDIN_FILENO);
        } else if (message != NULL) {
            take_message(server, message);
            json_decref(message);
        } else {
            refuse(NULL, LSP_PARSE_ERROR, complaint);
        }
    }
}

enum exit_status lsp_serve(const struct compile_options *options, struct file_reader disk) {
    json_set_alloc_funcs(lsp_allocate, free);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);
    struct server server = {.workspace = {*options, disk, .folders = json_object()},
                            .jobs = {&server.workspace, .client = stdout}};
    struct inbox inbox = {0};
    serve(&server, &inbox);
    if (server.state == SERVER_RUNNING && !server.is_exiting && !ferror(stdout)) {
        jobs_finish(&server.jobs);
    }
    jobs_abandon(&server.jobs);
    workspace_release(&server.workspace);
    free(inbox.bytes.items);
    return server.state == SERVER_SHUT_DOWN ? STATUS_DONE : STATUS_BAD_INPUT;
}
