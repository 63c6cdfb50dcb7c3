-- A session in Neovim, from a misspelt name to a saved scene. It prints what it sees on the way.
local function say(...)
    io.stdout:write(table.concat({ ... }, " "), "\n")
end

local function wait_for_diagnostics(count)
    assert(vim.wait(60000, function()
        return #vim.diagnostic.get(0) == count
    end, 5))
end

local function ask(method, more)
    local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(), more or {})
    local _, response = next(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 60000))
    return response.result
end

local function session()
    say(vim.bo.filetype)
    wait_for_diagnostics(1)
    local found = vim.diagnostic.get(0)[1]
    say(vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col))

    vim.fn.cursor(found.lnum + 1, found.end_col)
    local range = vim.lsp.util.make_range_params().range
    local fix = ask("codeAction", { range = range, context = { diagnostics = {} } })[1]
    vim.lsp.util.apply_workspace_edit(fix.edit, "utf-16")
    wait_for_diagnostics(0)

    vim.fn.search("fish")
    say(unpack(vim.lsp.util.convert_input_to_markdown_lines(ask("hover").contents)))
    say(vim.fn.fnamemodify(vim.uri_to_fname(ask("definition").uri), ":t"))
    say(ask("completion").items[1].label)

    -- This leaves the import changed and unsaved, and the scene must follow it there.
    vim.lsp.util.apply_workspace_edit(ask("rename", { newName = "koi" }), "utf-16")
    local references
    assert(vim.wait(60000, function() -- Neovim is in no hurry to send another buffer's changes
        references = ask("references", { context = { includeDeclaration = true } })
        return references ~= nil
    end, 20))
    say(#references)
    local edits = ask("formatting", { options = { tabSize = 8, insertSpaces = true } })
    vim.lsp.util.apply_text_edits(edits, vim.api.nvim_get_current_buf(), "utf-16")
    vim.cmd("silent wall")
end

local succeeded, failure = xpcall(session, debug.traceback)
if not succeeded then
    say(failure)
end
vim.cmd(succeeded and "quitall" or "cquit")
