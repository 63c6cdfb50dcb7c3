-- Starts scenec --lsp for each scene that Neovim opens. vim.g.scenec_command may give it options.
local client

local function attach(event)
    if client == nil or vim.lsp.get_client_by_id(client) == nil then
        client = (vim.lsp.start or vim.lsp.start_client)({
            name = "scenec",
            cmd = vim.g.scenec_command or { "scenec", "--lsp" },
            root_dir = vim.fn.getcwd(),
        })
    end
    if client ~= nil then
        vim.lsp.buf_attach_client(event.buf, client)
        vim.bo[event.buf].omnifunc = "v:lua.vim.lsp.omnifunc"
    end
end

vim.api.nvim_create_autocmd("FileType", { pattern = { "scd", "cs4451" }, callback = attach })
