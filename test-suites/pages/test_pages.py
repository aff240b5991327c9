"""Tries lit's page and opt-tool's page in headless Chromium. PROGRAMS names the folder of the programs to test."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

PROGRAMS = Path(os.environ.get("PROGRAMS", "target/release")).resolve()
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PADDING = "word " * 100
TESTS = {
    "pass.test": "RUN: true",
    "flag-é.mlir": "// RUN: opt-tool %s --no-such-pass",
    "flag-two.mlir": "// RUN: opt-tool %s '--nor-<b>this'",
    "long.test": f"RUN: echo {PADDING}found {PADDING}| FileCheck %s\nCHECK: {PADDING}wanted word",
    "slow.test": "RUN: sh -c 'echo stuck-here >&2; sleep 60'",
}


def run(folder, program, *args):
    path = f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run([PROGRAMS / program, *args], cwd=folder, env={"PATH": path}, capture_output=True).returncode


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


@pytest.fixture
def page(browser):
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    page, errors = context.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    context.close()
    assert errors == []


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


@pytest.fixture(scope="module")
def suite(tmp_path_factory):
    folder = tmp_path_factory.mktemp("suite")
    (folder / "lit.toml").write_text('name = "s"\nsuffixes = [".test", ".mlir"]\ntimeout = 3\n')
    for name, text in TESTS.items():
        (folder / name).write_text(text + "\n")
    assert run(folder, "lit", ".", "--html-report=all.html") == 1
    return folder


def test_failures_are_grouped_and_filtered(page, suite):
    page.goto((suite / "all.html").as_uri())
    expect(page.locator("h1")).to_have_text("4 of 5 tests failed")
    expect(page.locator("nav")).to_contain_text(re.compile(r"\d{4}-\d\d-\d\d"))
    expect(page.locator("body > .command")).to_contain_text("--html-report=all.html")
    expect(page.locator(".cause > summary", has_text="opt-tool")).to_contain_text("2 × ")
    page.fill("input", "TWO  nor-<b>")
    expect(page.locator(".test:visible .name")).to_have_text(["s :: flag-two.mlir"])
    expect(page.locator("nav a", has_text="Failed")).to_have_text("Failed: 1 of 3")
    expect(page.locator(".cause:visible > summary")).to_contain_text("1 of 2 × ")


def test_a_link_opens_its_test(page, suite):
    page.goto((suite / "all.html").as_uri())
    link = page.locator(".test", has_text="flag-é").get_by_role("link").get_attribute("href")
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = false)")
    page.evaluate("link => location.hash = link", link)
    expect(page.locator(".test:target > pre")).to_be_in_viewport()


def test_the_words_that_differ_are_in_view(page, suite):
    page.set_viewport_size({"width": 500, "height": 900})
    page.goto((suite / "all.html").as_uri() + "#s/long.test")
    for word in ["wanted", "found"]:
        expect(page.locator("mark", has_text=word)).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") <= 500


def test_a_timeout_has_its_message_and_command(page, suite):
    page.goto((suite / "all.html").as_uri() + "#s/slow.test")
    expect(page.locator(":target > pre")).to_contain_text(re.compile(r"\| stuck-here"))
    page.click(":target button")
    assert re.fullmatch(r"\(cd .*sleep 60'.*\)", clipboard(page))


def test_a_merged_page_explains_as_a_direct_one(page, suite):
    for shard in "12":
        run(suite, "lit", ".", "--num-shards=2", f"--run-shard={shard}", f"-o{shard}.json", "--report-failures-only")
    assert run(suite, "lit", "--merge-reports", "1.json", "2.json", "--html-report=merged.html") == 1
    shown = []
    for name in ["all.html", "merged.html"]:
        page.goto((suite / name).as_uri())
        shown.append(page.locator("h1, .reason, .test > pre, .test .command").all_inner_texts())
    assert shown[0] == shown[1]


def function(name, body):
    return f"func.func @{name}(%x: i32) -> i32 {{\n{body}  return %r : i32\n}}\n"


def report(folder, module, *flags):
    (folder / "in.mlir").write_text(module)
    run(folder, "opt-tool", "in.mlir", "--ir-report=ir.html", "-o=/dev/null", *flags)
    return (folder / "ir.html").as_uri()


FOLDS = "  %zero = arith.constant 0 : i32\n  %r = arith.addi %x, %zero : i32\n"
STAYS = "  %r = arith.addi %x, %x : i32\n"


def test_functions_are_listed_and_one_side_is_copied(page, tmp_path):
    page.goto(report(tmp_path, function("same", STAYS) + function("folded", FOLDS), "--canonicalize"))
    row = page.locator(".passes tr", has_text="canonicalize")
    expect(row).to_contain_text("max-iterations=")
    expect(row.get_by_role("link")).to_have_text(["canonicalize", "@folded"])
    page.click("#step-1 > summary")
    row.get_by_text("@folded").click()
    page.click("text=Copy new")
    assert "return %arg0" in clipboard(page)
    assert "constant" not in clipboard(page)

    cells = page.locator("td.old")
    cells.first.drag_to(cells.last)
    page.keyboard.press("Control+C")
    assert "constant" in clipboard(page)
    assert "return %arg0" not in clipboard(page)


def test_a_narrow_screen_has_one_column(page, tmp_path):
    page.set_viewport_size({"width": 400, "height": 800})
    page.goto(report(tmp_path, function("folded", FOLDS), "--canonicalize"))
    old, new = (page.locator(f".changed td.{side}").last.bounding_box() for side in ["old", "new"])
    assert old["x"] == new["x"]
    assert old["y"] < new["y"]
    assert page.evaluate("document.documentElement.scrollWidth") <= 400


def test_a_failed_pass_shows_its_error_and_what_did_not_run(page, tmp_path):
    lacking = "func.func @f(%x: tensor<i32>) {\n  %y = chlo.no_such_op %x\n"
    stuck = "func.func @g(%x: T) -> T {\n  %y = chlo.erf %x : T -> T\n  return %y : T\n}\n".replace(
        "T", "tensor<*xf32>"
    )
    flags = ["--split-input-file", "--chlo-legalize-to-stablehlo", "--cse"]
    page.goto(report(tmp_path, f"{lacking}// -----\n{stuck}", *flags))
    expect(page.locator(".passes .chunk")).to_have_text(["Chunk 1, from line 1", "Chunk 2, from line 3"])
    expect(page.locator("pre.bad")).to_contain_text(["in.mlir:2:", "in.mlir:5:"])
    expect(page.locator(".passes tr", has_text="did not run")).to_contain_text("cse")


def test_a_large_module_is_laid_out_as_it_is_seen(page, tmp_path):
    body = "".join(f"  %c{index} = arith.constant {index} : i32\n" for index in range(98)) + STAYS
    page.goto(report(tmp_path, "".join(function(f"f{index}", body) for index in range(2000)), "--canonicalize"))
    assert page.locator("td.old").count() < 5000
    page.click(".passes summary")
    page.locator(".passes a").last.click()
    expect(page.locator("section:target td.old").first).to_be_in_viewport()
