"""What the server says of a scene."""

import colorsys
import json
import math
import re
import subprocess
import unittest
from pathlib import Path

from client import position_of
from session import WINDOW, Session, edited, index_of, marked, text_in

SCENES = Path(__file__).resolve().parents[2] / "scenes"
PARTS = """(Let reach 3)
(Let (twice x) {2x})
(Material steel (kd 1))
# A limb.
(G arm (params (length 2) (bend 0)) (I (Rect (size length 1)) (R bend)))
(G body (params (age 1)) (I arm (with (length reach)) (S age)))
(Render body)
"""
IMPORT = '(Import robot "parts.scd")\n'


def unmarked(text):
    return text.replace("«", "").replace("»", "")


class Diagnostics(Session):
    def test_they_are_those_of_check(self):
        text = "(Rect fish)\n(G g (I a fsh) (I b fish (T 1) (lod 9) (S {1/0})))\n(Let u {sin(1, 2)}) (Render g)"
        self.write("scene.scd", text)
        lines = subprocess.run(["scenec", "--check", "--diagnostics=json", "scene.scd"],
                               capture_output=True, check=False).stdout.splitlines()
        expected = [(d["line"] - 1, d["column"] - 1, d["code"], d["message"], {"error": 1, "warning": 2}[d["severity"]])
                    for d in map(json.loads, lines)]
        self.assertEqual(len(expected), 5)
        self.open(text)
        found = self.wait_for_codes([entry[2] for entry in expected])
        self.assertEqual([(*d["range"]["start"].values(), d["code"], d["message"].split("\n")[0], d["severity"])
                          for d in found], expected)

    def test_ranges_count_utf16_however_the_text_is_saved(self):
        text = '(Rect fish)\n(G g (I (Text "é語🐟" (size 1))) (I 🐟 fsh))\n(Render g)'
        for number, variant in enumerate([text, text.replace("\n", "\r\n"), text.replace("\n", "\r"),
                                          "\ufeff" + text.replace("\n", "\t")]):
            [found] = [d for d in self.check(variant, f"{number}.scd") if d["severity"] == 1]
            self.assertEqual(text_in(variant, found["range"]), "fsh")
            [note] = found["relatedInformation"]
            self.assertEqual((note["message"], text_in(variant, note["location"]["range"])), ("did you mean 'fish'?", "fish"))

    def test_notes_are_in_the_message_for_a_client_without_links(self):
        self.client = self.start(capabilities={})
        self.assertEqual(self.check("(Rect a)\n(Rect a) (Render a)")[0]["message"],
                         "'a' is already defined\nscene.scd:1: note: the first definition is here")

    def test_what_is_unused_is_faded_and_closing_clears(self):
        self.open("(Let n 1) (Rect r) (Render r)")
        self.assertEqual(self.wait_for_codes(["unused-value"])[0]["tags"], [1])
        self.client.notify("textDocument/didClose", {"textDocument": {"uri": self.uri()}})
        self.assertEqual(self.client.diagnostics(self.uri()), [])

    def test_a_fault_in_another_file_is_shown_where_it_is_named(self):
        self.write("parts.scd", "\ufeff(Library) (G 🐟 (I absent))")
        self.write("bad.obj", "v 0 0 0\nf 1 2 3\n")
        self.open(IMPORT + '(Include m "bad.obj") (Render m)')
        found = self.wait_for_codes(["undefined-name", "bad-index"])
        self.assertEqual([text_in(self.text, d["range"]) for d in found], ['"parts.scd"', '"bad.obj"'])
        self.assertTrue(found[0]["message"].startswith("parts.scd:1: undefined name 'absent'"))
        self.assertEqual(self.places([found[0]["relatedInformation"][0]["location"]]),
                         {"parts.scd": "(Library) (G 🐟 (I «absent»))"})

    def test_an_importer_follows_the_buffer_and_then_the_disk(self):
        self.open(IMPORT + "(Render robot.arm)")
        self.wait_for_codes(["missing-file"])
        self.open("(Library) (Rect arm)", "parts.scd")
        self.wait_for_codes([])
        self.client.change(self.uri("parts.scd"), 2, {"text": "(Library) (Rect leg)"})
        self.wait_for_codes(["undefined-name"])
        self.client.notify("textDocument/didClose", {"textDocument": {"uri": self.uri("parts.scd")}})
        self.wait_for_codes(["missing-file"])
        self.write("parts.scd", PARTS)
        self.wait_for_codes([])

    def test_a_buffer_is_found_through_a_link(self):
        self.write("real/parts.scd", "(Library)")
        Path("parts.scd").symlink_to("real/../real/parts.scd")
        self.open("(Library) (Rect arm)", "real/parts.scd")
        self.assertEqual(self.check(IMPORT + "(Render robot.arm)"), [])

    def test_options_apply(self):
        self.write("lib/parts.scd", PARTS)
        text = IMPORT + "(Let n 1) (G g (I robot) (I absent)) (Render g)"
        self.client = self.start("--lenient", "-I", "lib", "-Wno-unused-value")
        self.assertEqual([(d["code"], d["severity"]) for d in self.check(text)], [("undefined-name", 2)])
        self.client = self.start("--confine", "lib", "--max-errors=1")
        self.assertEqual([d.get("code") for d in self.check(text)], ["outside-folder", None])

    def test_quick_fixes(self):
        self.write("parts.scd", PARTS)
        self.write("shapes/fin.obj", "v 0 0\nv 1 0\nv 0 1\nf 1 2 3\n")
        group = IMPORT + "(Let size 1) (Rect fish)\n(G g %s)\n(Render g)"
        window = "cube block 1 1 1\ngroup g\n%s\nblock\n" + WINDOW + "g\n"
        for number, (form, wrong, right) in enumerate([
            (group, "(I 🐟 fsh)", "(I 🐟 fish)"), (group, "(I robot.amr)", "(I robot.arm)"),
            (group, "(I robt.arm)", "(I robot.arm)"), (group, "(I arm)", "(I robot.arm)"),
            (group, "(I fish (S {2szie}))", "(I fish (S {2size}))"), (group, "(I fish (S {sni(t)}))", "(I fish (S {sin(t)}))"),
            (group, "(I fish (S {sizet}))", "(I fish (S {size*t}))"), (group, "(I fish (S size-1))", "(I fish (S {size-1}))"),
            (group, "(I fish (S {t**2}))", "(I fish (S {t^2}))"), (group, "(I fish (colr 1 1 1))", "(I fish (color 1 1 1))"),
            (group, "(I fish (translate 1 1))", "(I fish (T 1 1))"), (group, "(I fish (S 2) (I a fish)", "(I fish (S 2)) (I a fish)"),
            (group, "(I robot.arm (with (lenght 1)))", "(I robot.arm (with (length 1)))"),
            (group, '(I (Include "shapes/Fin.obj"))', '(I (Include "shapes/fin.obj"))'),
            (group, '(I (Text "a" (align rihgt)))', '(I (Text "a" (align right)))'),
            (window, "translat 1 2 3", "translate 1 2 3"), (window, "identity\nblok\ngroup h\nidentity", "identity\nblock\ngroup h\nidentity"),
        ]):
            with self.subTest(wrong):
                lines = {"start": {"line": 2, "character": 0}, "end": {"line": 3, "character": 0}}
                [action] = self.ask("codeAction", form % wrong, name=f"{number}.scd", range=lines, context={"diagnostics": []})
                self.assertEqual(edited(self.text, action["edit"]["changes"][self.uri(f"{number}.scd")]), form % right)

    def test_a_fix_is_offered_only_where_and_as_it_is_asked_for(self):
        [found] = self.check("(Rect fish)\n(Render fsh)")
        at = {"textDocument": {"uri": self.uri()}, "range": found["range"], "context": {"diagnostics": [found]}}
        actions = lambda params: self.client.request("textDocument/codeAction", params)["result"]
        self.assertEqual([(a["title"], a["kind"], a["diagnostics"]) for a in actions(at)],
                         [("Change 'fsh' to 'fish'", "quickfix", [found])])
        self.assertEqual(actions(at | {"context": {"only": ["refactor"]}}), [])
        self.assertEqual(actions(at | {"range": found["relatedInformation"][0]["location"]["range"]}), [])


class Names(Session):
    def setUp(self):
        super().setUp()
        self.write("parts.scd", PARTS)

    def test_definitions_and_references_in_one_file(self):
        """The marks are all the mentions of one thing, whose declaration has the ! before it."""
        for text in [
            "(Rect !«a») (Material a) (Let a 1) (G g (I a «a» (S a)) (I «a») # a\n(I (Box (material a)))) (Render «a»)",
            "(Rect a) (Material !«a») (G g (I a) (I (Box (material «a»))))",
            "(Let !«k» 1) (G g (For k «k» {«k»+1} (I r (S k))) (I r (T «k» -«k») (S {2«k»(kk)})))",
            "(Let k 1) (G g (For !«k» k 3 (Let j {«k»}) (I (Text \"k {«k»:2}\"))))",
            "(Let n 1) (G g (If n (Let !«n» 2) (I r (S «n»)) (Else (I r (S n)))))",
            "(Let (f !«x» y) {«x» y}) (Let x {f(1, 2)})", "(Let (!«f» x) x) (Let y {«f»(1) + «f»(«f»(2))})",
            "(Let n 0) (G g (params (m n) (!«n» 1) (o «n»)) (I g (with («n» {«n» - 1}))))",
            "(Let u 1) (Patch p (!«u» 0 u 9) (v 0 1 9) (p «u» v {«u» v}))",
            "(Let !«radius» 1) (Circle c (radius «radius»))", "(Rect !«a.b-c») (G g (I «a.b-c») (I a))",
            "(G g (I !«left» r) (I right left))", '(Import !«r» "parts.scd") (G g (I «r» (S «r».reach)) (I «r».arm))',
            "cube !«a» 1 1 1\ngroup b\nidentity\n«a» ab «a» # a\n" + WINDOW + "«a»\n",
            # Half typed.
            "(Let !«n» 1)\n(G g\n  (I r (T {«n» + ))\n  (I r (T «n»))\n  (I r (S «n»-1) (R {sin(«n», 2)})))",
            "(Rect !«r»)\n(G g (For k 0 (I «r»)))\n(I «r»)\n(G h (I a «r» (T 1",
            "(G g (For !«k» 0 (I r (T «k» {«k» «k» *", "(Let !«n» {1 +}) (Let m «n»)",
            "(G g (params (!«n»)) (I g (with («n» }))))", '(Import !«r» "absent") (G g (I «r».arm))',
        ]:
            plain = unmarked(text).replace("!", "")
            declared = unmarked(text).index("!")
            for index in (i for i, mark in enumerate(text) if mark in "«»"):
                cursor = len(unmarked(text[:index]).replace("!", ""))
                with self.subTest(at := plain[:cursor] + "‸" + plain[cursor:]):
                    found = self.ask("references", at, context={"includeDeclaration": True})
                    self.assertEqual(self.places(found or []), {"scene.scd": text.replace("!", "")})
                    if text[index] == "«" and text[index - 1] != "!":
                        self.assertEqual(self.ask("definition", at)["range"]["start"], position_of(plain, declared))

    def test_highlights_and_references_without_the_declaration(self):
        text = "(Let n 1) (Let m ‸n)"
        self.assertEqual([h["kind"] for h in self.ask("documentHighlight", text)], [3, 2])
        self.assertEqual(self.places(self.ask("references", text, context={"includeDeclaration": False})),
                         {"scene.scd": "(Let n 1) (Let m «n»)"})

    def test_nothing_is_defined_at(self):
        for text in "(Let n 1) # ‸n", "(L‸et n 1)", "(Let n {s‸in(1)})", "(Render ab‸sent)", "‸", '(Scene (title "par‸ts.scd"))':
            self.assertIsNone(self.ask("definition", text))

    def test_a_definition_without_a_name_is_never_meant(self):
        for method in "definition", "documentHighlight", "references":
            self.assertIsNone(self.ask(method, "(Rect (size 1 1)) (G g (I a \0‸b))"), method)

    def test_definitions_in_other_files(self):
        self.write("sub/outer.scd", '(Library) (Import inner "../parts.scd")')
        self.write("old.txt", "cube block 1 1 1\n")
        for text, expected in [
            (IMPORT + "(G g (I robot.a‸rm))", "(G «arm»"), (IMPORT + "(Let n {robot.tw‸ice(1)})", "(«twice» x)"),
            (IMPORT + "(Box b (material robot.‸steel))", "«steel»"), (IMPORT + "(G g (I robot.arm (with (be‸nd 1))))", "(«bend» 0)"),
            (IMPORT + "(G g (I robot.arm (with (be‸nd", "(«bend» 0)"), (IMPORT + "(Let n {robot.re‸ach +", "(Let «reach»"),
            ('(Import ro‸bot "parts.scd")', "(G «body»"), ('(Import robot "pa‸rts.scd")', "«»(Let reach"),
            ('(Import o "sub/outer.scd") (G g (I o.inner.a‸rm))', "(G «arm»"),
            ('(Import o "sub/outer.scd") (G g (I o.in‸ner.arm))', "(Import «inner»"),
            ('(Import o "old.txt") (G g (I o.bl‸ock))', "cube «block»"),
        ]:
            with self.subTest(text):
                self.assertIn(expected, *self.places([self.ask("definition", text)]).values())

    def renamed(self, text, new, name="scene.scd"):
        changes = self.ask("rename", text, name=name, newName=new)["changes"]
        return {uri.removeprefix(self.folder.as_uri() + "/"): edited(self.texts[uri], edits) for uri, edits in changes.items()}

    def test_rename_reaches_every_importer_open_or_not(self):
        far = '\ufeff(Import 🐟 "../../parts.scd")\r\n(Rect arm) (G g (I 🐟.arm) (I arm))'
        self.write("a/b/far.scd", far)
        self.write(".hidden/copy.scd", '(Import r "../parts.scd") (Render r.arm)')
        self.write("other.scd", '(Import r "a/b/far.scd") (Render r.arm)')
        self.write("open.scd", "(Library)")
        self.open(IMPORT + "(Render robot.arm)", "open.scd")
        self.assertEqual(self.renamed(PARTS.replace("(G arm", "(G a‸rm"), "limb", "parts.scd"), {
            "parts.scd": PARTS.replace(" arm ", " limb "), "open.scd": IMPORT + "(Render robot.limb)",
            "a/b/far.scd": far[1:].replace("🐟.arm", "🐟.limb")})

    def test_rename_from_a_use(self):
        self.assertEqual(self.renamed(IMPORT + "(G g (I robot.arm (with (‸length 1))))", "size"), {
            "scene.scd": IMPORT + "(G g (I robot.arm (with (size 1))))", "parts.scd": PARTS.replace("length", "size")})
        self.assertEqual(self.renamed("cube a 1 1 1\n" + WINDOW + "‸a\n", "é"), {"scene.scd": "cube é 1 1 1\n" + WINDOW + "é\n"})
        at = IMPORT + "(Render robot.a‸rm)"
        self.assertEqual(marked(at.replace("‸", ""), [self.ask("prepareRename", at)]), IMPORT + "(Render robot.«arm»)")

    def test_a_rename_that_would_do_harm_is_refused(self):
        values = "(Let ‸n 1) (Let m {2n + pi}) (G g (For k 0 1 (I (Rect) (T n k)))) (Render g)"
        for text, new, complaint in [
            (values, "m", "'m' is already defined"), (values, "t", "frame number"), (values, "2a", "cannot name a value"),
            (values, "k", "change the meaning"), (values, "pi", "change the meaning"), (values, "e1", "change the meaning"),
            (values, "a b", "one word"), (values, "", "one word"), (values, "a$", "not a name"),
            (IMPORT + "(Render robot.a‸rm)", "body", "already defined"), ("(Let n {s‸in(1)})", "x", "only a name"),
            ("(Patch p (u 0 1 9) (v 0 1 9) (p ‸u v 0))", "x", "u and v"),
        ]:
            with self.subTest(new):
                self.assertIn(complaint, self.respond("rename", text, newName=new)["error"]["message"])


class Hover(Session):
    def hover(self, text):
        result = self.ask("hover", text)
        return result and result["contents"]["value"]

    def test_keywords_values_and_names(self):
        self.write("parts.scd", PARTS)
        for text, *parts in [
            ("(G g (I r (‸T 1 2)))", "(T x y)\n(T x y z)"), ("(g‸ g)", "(G name item...)"), ("(G g (I (‸G)))", "(G item...)"),
            ("(Torus r (rad‸ius", "(radius ring tube)"), ("(Cylinder r (rad‸ius 1))", "(radius bottom top)"),
            ("(Camera c (‸t 1))", "top of the view"), ("(Camera c (t ‸t))", "frame number"),
            ("(Patch p (‸u 0 1 9))", "(u first last cells)"), ("(Let n {CL‸AMP(1, 2, 3)})", "clamp(x, low, high)"),
            ("(Let n ‸tau)", f"{math.tau:.12g}"), ("(Let a 4) (Let ‸b {sqrt(a) / 3})", "(Let b {sqrt(a) / 3})", "is 0.666666666667."),
            ("(Let (f x) {x x}) (G g (Let ‸n {f(7)}))", "is 49."), ("(Let ‸n {5 + t})", "depends on t, and is 5 at t = 0"),
            ("(Let n ‸{1 + 2 * 3})", "is 7."), ("(Let n {1 + 2 ‸* 3})", "is 6."), ("(Let ‸n {0/0})", "undefined"),
            ("(Let n 2) (G g (I r (T {‸n +", "is 2."), (IMPORT + "(Let n robot.re‸ach)", "In parts.scd", "is 3."),
            (IMPORT + "(Render robot.a‸rm)", "# A limb.\n(G arm (params", "A group."),
            (IMPORT + "(G g (I robot.arm (with (len‸gth 1))))", "(length 2)", "default is 2."),
            ("# Not this.\n\n# This.\n(Let n 1) # And this.\n(Let m ‸n)", "```scd\n# This.\n(Let n 1) # And this.\n```"),
            ("# ```\n(Let ‸n 1)", "````scd\n# ```\n(Let n 1)\n````"),
            ("group g\nrot‸ate 0 1 0 90\n", "rotate x y z degrees"), ("cube a 1 0 0\n" + WINDOW + "‸a", "cube a 1 0 0", "A cube."),
            ("cube cube 1 0 0\ngroup g\nidentity\ncu‸be\n", "cube cube 1 0 0"),
        ]:
            with self.subTest(text):
                for part in parts:
                    self.assertIn(part, self.hover(text) or "")

    def test_no_value_is_made_up(self):
        for text in "(G g (params (a 1)) (Let ‸n {a + 1}))", "(G g (For k 0 3 (Let ‸n {2k})))", "(Let ‸n absent)", "(Let ‸n n)":
            self.assertTrue(self.hover(text).endswith("A value."), text)
        self.assertTrue(self.hover("(G g (params (‸n)))").endswith("A parameter."))
        for text in "(Let n 1) # (‸T", '(Text a "‸t")', "(Let n ‸1)", "(G g ‸ )":
            self.assertIsNone(self.hover(text), text)

    def test_the_name_of_a_definition_has_no_value(self):
        for text, noun in [("(G a-b) (G g (I a‸-b))", "A group."), ("(G a-b) (Render a‸-b)", "A group."),
                           ("(Material a-b) (Box box (material a‸-b))", "A material.")]:
            self.assertTrue(self.hover("(Let n 1) (Let m 2)" + text).endswith(noun), text)

    def test_a_plain_client_gets_plain_text(self):
        self.client = self.start(capabilities={})
        self.assertEqual(self.ask("hover", "(Let ‸n 1)")["contents"], {"kind": "plaintext", "value": "(Let n 1)\n\nIts value is 1."})

    def test_signatures(self):
        for text, expected in [
            ("(G g (I r (T ‸", "(T «x» y)"), ("(G g (I r (T 1 {2} ‸)))", "(T x y «z»)"), ("(G g (For k ‸", "(For k «first» last item...)"),
            ("(Let n {mix(1, min(2, 3), (4‸", "mix(a, b, «weight»)"), ("(Let n {atan(1, ‸)})", "atan(y, «x»)"),
            ("(Let (🐟 a é) 1) (Let n {2🐟(1,‸", "🐟(a, «é»)"), ("group g\nscale 1 ‸\n", "scale x «y» z"),
            ("(G g (I r (T 1 2) ‸))", None), ("(G g (I r (T 1 2 3 ‸)))", None), ("(Let a 1) (Let n {a(‸", None),
        ]:
            with self.subTest(text):
                found = self.ask("signatureHelp", text)
                if found:
                    signature = found["signatures"][found["activeSignature"]]
                    start, end = ({"line": 0, "character": at} for at in signature["parameters"][found["activeParameter"]]["label"])
                    found = marked(signature["label"], [{"start": start, "end": end}])
                self.assertEqual(found, expected)


class Completion(Session):
    def setUp(self):
        super().setUp()
        self.write("parts.scd", PARTS)

    def items(self, text, **params):
        return sorted(self.ask("completion", text, **params)["items"], key=lambda item: item["sortText"])

    def expect(self, cases, **params):
        """A list that ends with ... is the start of what is offered."""
        for text, expected in cases:
            with self.subTest(text):
                labels, expected = [item["label"] for item in self.items(text, **params)], expected.split()
                self.assertEqual(labels[: len(expected) - 1] + ["..."] if "..." in expected else labels, expected)

    def test_keywords_and_keys(self):
        self.expect([
            ("(Rend‸", "Render"), ("(Render a) (Rend‸", ""), ("(Rend‸er a)", "Render"), ("(Sphere s (‸", "radius material"),
            ("(Sphere s (radius 1) (‸))", "material"), ("(Sphere s (‸) (radius 1))", "material"), ("(Sphere s ‸)", "radius material"),
            ("(G g (‸", "I Let For If params"), ("(G g (I r)\n  (‸\n(G h)", "I Let For If"), ("(G g (If 1 (‸)))", "I Let For If Else"),
            ("(Rect r) (G g (I r (T 1 2) (lod 1) (‸", "T S R Xform color with lookat hsv time opacity"),
            ("(Rect r) (G g (I r (‸", "T S R ..."), ("(G g (I id (‸", "G Include Sphere ..."), ("(G g (I a b (T 1 2\n  (I c d (Xf‸", "Xform"),
            ("(G g (I (Circle (‸", "material radius inner arc sides extrude"), ("(Line l (For k 0 9 (‸", "Let p For If"),
            ("(G g (I r (T {1 + ) (Xf‸", "Xform"), ("(Light l (type ‸", "point directional spot ambient"),
            ("(Scene (view ‸))", "flat 3d"), ('(Text a "b" (align c‸', "center"),
        ])

    def test_nothing_where_a_new_name_or_nothing_belongs(self):
        self.expect((text, "") for text in [
            "(G ‸", "(Let ‸", "(Let (‸", "(Let (f ‸", "(G g (params (‸", "(G g (For ‸", "(G g) # (‸", "(Let n {1 # ‸",
            '(Text a "‸', '(Text a "{1} \\{‸")', "(Let n 1‸", "(Let n {1.‸", "(G g (I r (T 1 2 3 ‸", "(Rect r) (Render r ‸"])

    def test_names(self):
        self.expect([
            ("(Rect r) (Material m) (Let n 1) (Light l) (G g (I a ‸)) (G later)", "r l later"), ("(Rect r) (Light l) (Render ‸", "r"),
            ("(G g (params (n 1)) (I ‸", "g"), ("(Rect r) (Material m) (Box b (material ‸", "m"),
            (IMPORT + "(Render r‸", "robot"), (IMPORT + "(Render robot.‸", "arm body"), (IMPORT + "(Let n {2robot.‸", "reach twice"),
            (IMPORT + "(G g (I robot.arm (with (‸", "length bend"), (IMPORT + "(G g (I a robot.arm (with (bend 1) (‸))))", "length"),
            (IMPORT + "(G g (I robot (with ‸", "age"), ("(G g (I (G (params (n 1))) (with (‸", "n"), ("(G g (I absent (with (‸", ""),
            ("(G g (I later (with (‸\n(G later (params (n 1)))", "n"), ("(G g (I later (with (a‸\n(G later (params (an 1)))", "an"),
        ])

    def test_values_come_innermost_first(self):
        self.expect([
            ("(Let a 1) (G h (Let no 1)) (G g (params (p 1)) (For k 0 9 (I r (T ‸)) (Let b 1)) (Let c 1))", "k b p c a t dgr pi sin ..."),
            ("(Let a 1) (G g (For k 0 ‸", "a t ..."), ("(G g (If 1 (Let no 1) (Else (Let e 1) (I r (S -‸", "e t dgr pi tau"),
            ("(G g (params (p 1) (q ‸) (r 1)) (Let no 1))", "p t ..."), ("(Let a 1) (Let (f x y) {x + ‸})", "x y a t ..."),
            ("(Let k 1) (G g (For k 0 9 (I r (S {1 +\n  sin(‸", "k t ..."), ('(Let a 1) (Text w "is {(‸', "a t ..."),
            ("(Patch p (u 0 1 9) (v 0 1 9) (p ‸", "u v t ..."), ("(Patch p (v 0 1 9) (u 0 ‸", "t ..."), ("(Let n {2smo‸", "smoothstep"),
        ])

    def test_files(self):
        for name in "b.obj", "a.STL", "c.png", ".d.obj", "notes.md", "art/e.glb", "art/f.ttf", "scene.scd":
            self.write(name, "")
        self.expect([('(Include m "‸', "a.STL art/ b.obj"), ('(Include m "art/‸")', "e.glb"), ('(Include m "art\\‸', "e.glb"),
                     ('(Material m (texture "‸"))', "art/ c.png"), ('(Import r "‸")', "art/ parts.scd"),
                     ('(G g (I (Text "a" (font "art/‸', "f.ttf"), ('(Include m "absent/‸', "")])
        self.client = self.start("-I", "art")
        self.expect([('(Include m "e.‸', "e.glb")])

    def test_cs4451(self):
        elements = "group cube sphere polygon mesh ambientlight pointlight"
        self.expect([
            ("‸", elements + " window"), ("cu‸", "cube"), (WINDOW + "a\n‸", elements), ("cube ‸", ""), ("cube a 1 1 1 # ‸", ""),
            ("group g\n‸\n", "identity translate scale rotate rotateX rotateY rotateZ"), ("group g\nrotateX ‸", ""),
            ("cube a 1 1 1\ngroup g\nidentity\n‸\ncube b 1 1 1\n", "a b ..."), ("cube a 1 1 1\ngroup g\nidentity\na ‸\n", "a"),
            ("window w\nsize 1 1\n‸", "lookat perspective"), ("cube a 1 1 1\n" + WINDOW + "‸", "a"),
        ], language="cs4451")

    def test_what_is_inserted(self):
        self.write("b.obj", "")
        snippets = [
            ("(Sphere s (ra‸", "(Sphere s (radius ${1:r})"), ("(Sphere s (ra‸))", "(Sphere s (radius ${1:r}))"),
            ("(Sphere s (ra‸ 2))", "(Sphere s (radius 2))"), ("(Sphere s ra‸)", "(Sphere s (radius ${1:r}))"),
            ("(Incl‸)", '(Include ${1:name} "${2:file}" $0)'), ("(Let 🐟 {2smo‸})", "(Let 🐟 {2smoothstep($1)})"),
            ("(Let n smo‸)", "(Let n {smoothstep($1)})"), (IMPORT + "(Render robot.ar‸)", IMPORT + "(Render robot.arm)"),
            ('(Include m "b‸")', '(Include m "b.obj")'), ('(Include m "b‸', '(Include m "b.obj"'), ("(Include m b‸)", '(Include m "b.obj")'),
            ("group g\ntransl‸", "group g\ntranslate ${1:x} ${2:y} ${3:z}")]
        plain = [("(Sphere s (ra‸", "(Sphere s (radius"), ("(Let n {smo‸})", "(Let n {smoothstep})")]
        for self.client, cases in (self.client, snippets), (self.start(capabilities={}), plain):
            for text, expected in cases:
                edit = self.items(text)[0]["textEdit"]
                self.assertEqual(edited(self.text, [edit]), expected)

    def test_each_word_of_a_sample_is_offered_while_its_line_is_half_typed(self):
        """But for a name where it is declared, or that is declared in the part that is not typed yet."""
        count = 0
        for path in SCENES / "pendulums.scd", SCENES / "crowd.scd":
            text, uri = path.read_text(), path.as_uri()
            for word in filter(lambda word: word[1], re.finditer(r'#.*|".*?"|([^\W\d]\w*)', text)):
                at = {"textDocument": {"uri": uri}, "position": position_of(text, word.start() + 1)}
                line_end = text.index("\n", word.start())
                self.client.open(uri, text)
                declared = self.client.request("textDocument/definition", at)["result"] or {"uri": None}
                if text[: word.start()].endswith("(Import ") or (
                        declared["uri"] == uri and word.start() <= index_of(text, declared["range"]["start"]) < line_end):
                    continue
                self.client.open(uri, text[: word.start() + 1] + text[line_end:])
                items = self.client.request("textDocument/completion", at)["result"]["items"]
                self.assertIn(word[1], [item["label"] for item in items], text[: word.end()])
                count += 1
        self.assertGreater(count, 80)

    def test_a_character_opens_the_list_only_where_it_starts_something(self):
        for text, opens in [("(G g (‸", True), ("(Let n {sin(‸", False), ("(Let n {t/‸", False), ("(Let n {‸", True),
                            ('(Import r "‸', True), ('(Import r "parts.scd"‸', False), (IMPORT + "(Render robot.‸", True)]:
            context = {"triggerKind": 2, "triggerCharacter": text[-2]}
            self.assertEqual(bool(self.items(text, context=context)), opens, text)


class Documents(Session):
    def outline(self, text):
        def show(symbols):
            for symbol in symbols:
                self.assertEqual(text_in(text, symbol["selectionRange"]), symbol["name"])
            return " ".join(s["name"] + (f"({show(s['children'])})" if s["children"] else "") for s in symbols)
        return show(self.ask("documentSymbol", text))

    def test_symbols(self):
        self.assertEqual(self.outline(PARTS), "reach twice steel arm(length bend Rect) body(age arm)")
        self.assertEqual(self.outline("(G g (For k 0 9 (Let n k) (I a (G (I b r)))))\n(G)\n(Let m {1 +})\n(G h (I c r (T"), "g(n a(b)) m h(c)")
        self.assertEqual(self.outline("cube a 1 1 1\ngroup g\nidentity\na a\n" + WINDOW + "g\n"), "a g(a a) w")
        self.client = self.start(capabilities={})
        self.assertEqual([(s["name"], s.get("containerName"), s["location"]["uri"]) for s in self.ask("documentSymbol", "(G g (I a r))")],
                         [("g", None, self.uri()), ("a", "g", self.uri())])

    def test_swatches(self):
        for text, expected in [
            ('(Scene (background «"#f80"»)) (Light l (color «2 0.5 -1»)) (G g (I r (hsv «-0.3 0.5 0.8»)) (I r (color t 0 0))'
             ' (I r (color 1 # red\n0 0)) (I r (color "#zzz")) (I r (T 1 0 0)))',
             [(1, 8 / 15, 0), (1, 0.5, 0), colorsys.hsv_to_rgb(0.7, 0.5, 0.8)]),
            ("cube a «1 0 0»\npointlight l\n«0 1 0»\nmesh m\n3\n0 0 0\n1 0 0\n0 1 0\n1\n«0 0 1» 3 0 1 2\n", [(1, 0, 0), (0, 1, 0), (0, 0, 1)]),
        ]:
            found = self.ask("documentColor", unmarked(text))
            self.assertEqual(marked(self.text, [swatch["range"] for swatch in found]), text)
            for swatch, rgb in zip(found, expected):
                self.assertLess(math.dist([swatch["color"][part] for part in ("red", "green", "blue")], rgb), 1e-9)

    def test_a_picked_colour_is_written_as_the_old_one_was(self):
        hsv = " ".join(f"{round(part, 3):g}" for part in colorsys.rgb_to_hsv(0.2, 0.4, 1))
        for text, expected in [("(Light l (color 0 0 0))", ["0.2 0.4 1", '"#3366ff"']), ("(Light l (hsv 0 0 0))", [hsv]),
                               ('(Light l (color "#000"))', ['"#3366ff"', "0.2 0.4 1"]), ("cube a 0 0 0", ["0.2 0.4 1"])]:
            [swatch] = self.ask("documentColor", text)
            found = self.ask("colorPresentation", text, range=swatch["range"], color={"red": 0.2, "green": 0.4, "blue": 1, "alpha": 1})
            self.assertEqual([p["textEdit"] for p in found], [{"range": swatch["range"], "newText": new} for new in expected])

    def test_formatting_is_that_of_the_command(self):
        crooked = "(G   🐟(I a  r ) # é \n\n\n\t(I b r))(Render 🐟)"
        samples = [path.read_text().replace("    ", " ") + "\n\n" for path in (SCENES / "robot.scd", SCENES / "blobby-man.txt")]
        for text in crooked, "\ufeff " + crooked.replace("\n", "\r\n"), *samples:
            expected = subprocess.check_output(["scenec", "--format", "-"], input=text.encode()).decode()
            edits = self.ask("formatting", text, options={"tabSize": 8, "insertSpaces": False})
            self.assertEqual(edited(text, edits), expected)
            self.assertEqual({edit["newText"].strip("\ufeff \r\n") for edit in edits}, {""})
            self.assertEqual(self.ask("formatting", expected), [])
        self.assertIsNone(self.ask("formatting", "(G   g (I"))


if __name__ == "__main__":
    unittest.main()
