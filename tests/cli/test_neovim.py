"""Real Neovim, with the manual's set-up. DATLINT_NVIM may name another than the one on the PATH."""
import json
import os

from conftest import PADDLE, bmp
from editor_setup import documented, path_with_datlint

SCRIPT = b"""
local seen = {}
local function press(keys)
  vim.api.nvim_feedkeys(vim.api.nvim_replace_termcodes(keys, true, false, true), "tx", false)
end
local function await(code)
  local function first() return (vim.diagnostic.get(0)[1] or {}).code end
  assert(vim.wait(60000, function() return first() == code end, 5), "no " .. tostring(code))
  return vim.diagnostic.get(0)[1]
end
local function choose(start)
  local tick = vim.b.changedtick
  vim.ui.select = function(items, options, take)
    for _, item in ipairs(items) do
      if vim.startswith(options.format_item(item), start) then return take(item) end
    end
  end
  vim.lsp.buf.code_action()
  assert(vim.wait(60000, function() return vim.b.changedtick ~= tick end, 5), "no " .. start)
end

vim.cmd("edit save.dat")
seen.other = vim.bo.filetype
vim.cmd("edit a.dat")
press("18G5wr5")
local torn = await("torn-surface")
seen.torn = { torn.lnum, torn.col, torn.end_col }
press("u")
await(nil)

press("3G$bC9<Esc>")
await("count-mismatch")
choose("Fix: ")
await(nil)
vim.cmd("write fixed.dat")

press("9G")
choose("Insert a point before")
await("unused-point")
vim.cmd("write")
io.stdout:write(vim.json.encode(seen))
"""


def test_a_slip_is_marked_and_fixed(tree):
    tree.write({"a.dat": PADDLE, "paddle.bmp": bmp(), "save.dat": b"level 3\n"}).commit()
    tree.write({"../init.lua": documented("lua"), "../drive.lua": SCRIPT})
    done = tree.run(os.environ.get("DATLINT_NVIM", "nvim"), "--headless", "-n", "-i", "NONE", "-u", "../init.lua",
                    "-c", "luafile ../drive.lua", "-c", "qall!", env={"PATH": path_with_datlint()}, input=b"")
    assert done.stdout, done.stderr
    assert json.loads(done.stdout) == {"other": "", "torn": [17, 10, 11]}
    assert (tree / "fixed.dat").read_bytes() == PADDLE
    assert b"\n1 9 10\n" in (tree / "a.dat").read_bytes()
    assert tree.datlint("diff", "fixed.dat", "a.dat").returncode == 0
