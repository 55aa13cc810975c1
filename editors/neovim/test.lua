-- Tries the language server in Neovim, with the very lines that docs/editors.md gives.
-- Run it at the top of the clone, with chessprolog on the PATH: nvim --clean --headless -l editors/neovim/test.lua
local manual = table.concat(vim.fn.readfile("docs/editors.md"), "\n")
assert(loadstring(assert(manual:match("```lua\n(.-)```"))))()
vim.cmd("filetype on")

local folder = vim.fn.tempname() .. "/my work"
vim.fn.mkdir(folder, "p")
vim.fn.writefile({ "% Says who is whose parent.", "parent(tom, bob)." }, folder .. "/family.pl")
vim.fn.writefile({ ":- ensure_loaded(family).\r", "go(X) :- write('😀é'), parnet(X, _).\r" }, folder .. "/main.pl")
vim.cmd.edit(vim.fn.fnameescape(folder .. "/main.pl"))
local main = vim.api.nvim_get_current_buf()

local passed = 0
local function await(what, condition)
  assert(vim.wait(30000, condition, 20), "this did not happen: " .. what)
  passed = passed + 1
end

local function line(buffer, number)
  return vim.api.nvim_buf_get_lines(buffer, number - 1, number, true)[1]
end

local function answer(method)
  local client = vim.lsp.get_clients({ bufnr = main })[1]
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  return vim.inspect(client:request_sync(method, params, 30000, main))
end

local column = line(main, 2):find("parnet") - 1
await("the misspelt call is marked, after an emoji in a file with CRLF", function()
  local found = vim.diagnostic.get(main)
  return #found == 1 and found[1].lnum == 1 and found[1].col == column
end)

vim.api.nvim_win_set_cursor(0, { 2, column + 2 })
vim.lsp.buf.code_action({ apply = true })
await("the quick fix mends it, with nothing saved", function()
  return line(main, 2) == "go(X) :- write('😀é'), parent(X, _)." and #vim.diagnostic.get(main) == 0
end)

vim.api.nvim_win_set_cursor(0, { 2, column + 2 })
await("the hover has the comment", function()
  return answer("textDocument/hover"):find("Says who is whose parent") ~= nil
end)
await("the completion has the predicate", function()
  return answer("textDocument/completion"):find("parent/2") ~= nil
end)

vim.lsp.buf.rename("father")
await("the rename reaches this file", function()
  return line(main, 2) == "go(X) :- write('😀é'), father(X, _)."
end)

await("the server hears of the other file's unsaved text", function()
  return answer("textDocument/definition"):find("family.pl", 1, true) ~= nil
end)

vim.lsp.buf.definition()
await("the definition is in the other file, with its new name", function()
  return vim.api.nvim_get_current_line() == "father(tom, bob)."
end)

io.stdout:write(("neovim: %d passed, 0 failed\n"):format(passed))
