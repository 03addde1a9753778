-- Does what a user would in main.6502, and writes what it saw to seen.json.
local function wait_for(what, condition)
  assert(vim.wait(120000, condition, 20), "timed out waiting for " .. what)
end

local function ask(method, params)
  params.textDocument = { uri = vim.uri_from_bufnr(0) }
  local _, reply = next(vim.lsp.buf_request_sync(0, method, params, 120000))
  return reply.result
end

local function work()
  local seen = {}
  vim.cmd("edit main.6502")
  wait_for("an error", function() return #vim.diagnostic.get(0) > 0 end)
  local found = vim.diagnostic.get(0)[1]
  local marked = vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col)
  seen.error = { message = found.message, marked = marked }

  vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
  local place = vim.lsp.util.make_position_params(0, "utf-16").position
  local range = { start = place, ["end"] = place }
  local actions = ask("textDocument/codeAction", { range = range, context = { diagnostics = {} } })
  vim.lsp.util.apply_workspace_edit(actions[1].edit, "utf-16")
  wait_for("the error to go", function() return #vim.diagnostic.get(0) == 0 end)
  seen.hover = ask("textDocument/hover", { position = place }).contents.value

  local main = vim.api.nvim_get_current_buf()
  vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
  vim.lsp.buf.definition()
  wait_for("the definition", function() return vim.api.nvim_get_current_buf() ~= main end)
  seen.definition = { file = vim.fn.expand("%:t"), line = vim.fn.line("."), column = vim.fn.col(".") - 1 }

  vim.lsp.buf.rename("paint")
  wait_for("the rename", function() return vim.fn.getline("."):find("paint") ~= nil end)
  vim.cmd("wall")
  vim.fn.writefile({ vim.fn.json_encode(seen) }, "seen.json")
end

local ok, failure = pcall(work)
if not ok then
  io.stderr:write(tostring(failure) .. "\n")
end
vim.cmd(ok and "qall!" or "cquit")
