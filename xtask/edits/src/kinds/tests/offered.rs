//! What each kind of edit makes of a program.

use rstest::rstest;

use super::{edited, program};
use crate::syntax::Language::{self, Cpp, Java, Python};

#[rstest]
#[case::an_operator("a[r][c] = nr;", "a[r][c] += nr;", "`+=` in place of `=` here")]
#[case::a_constant("r = c + 2;", "r = c + 3;", "`3` in place of `2` here")]
#[case::a_variable("r = nc;", "r = nr;", "`nr` in place of `nc` here")]
#[case::a_pair("a[r][c] = 0;", "a[nr][nc] = 0;", "`nr` and `nc` in place of `r` and `c` here")]
#[case::exchanged("a[c][r] = 0;", "a[r][c] = 0;", "`c` and `r` exchanged here")]
#[case::a_part("r = c - 1;", "r = c;", "`c` in place of `c - 1` here")]
#[case::one_more("r = a[r][c];", "r = a[r][c] + 1;", "`a[r][c] + 1` in place of `a[r][c]` here")]
#[case::moved("r = 1;\nc = r;", "c = r;\nr = 1;", "this statement moved to just after line 3")]
#[case::removed("r = 1;\nc = r;", "c = r;", "this statement left out")]
fn every_language_has_the_edit(
    #[values(Cpp, Java, Python)] language: Language,
    #[case] old: &str,
    #[case] new: &str,
    #[case] words: &str,
) {
    let [old, new] = [old, new].map(|body| if language == Python { body.replace(';', "") } else { body.to_owned() });
    let all = edited(language, &program(language, &old));
    assert!(all.contains(&(program(language, &new), 2, words.to_owned())), "{all:#?}");
}

#[rstest]
#[case::no_template(Cpp, "if (r < 0 || r >= nr) return;", "if (r < 0 || r > nr) return;", 2)]
#[case::a_member(Java, "r = Math.min(r, c);", "r = Math.max(r, c);", 2)]
#[case::a_jump(Python, "for r in a:\n  if r:\n    return", "for r in a:\n  if r:\n    continue", 4)]
#[case::a_jump_added(Cpp, "while (r)\nif (c) r--;", "while (r)\nif (c) { r--; break; }", 3)]
#[case::a_keyword(Python, "if r:\n  c = 1\nelif c:\n  r = 1", "if r:\n  c = 1\nif c:\n  r = 1", 4)]
#[case::negated(Python, "if r:\n  c = 1", "if not r:\n  c = 1", 2)]
#[case::a_loop(Java, "if (r > 0) r--;", "while (r > 0) r--;", 2)]
#[case::an_only_statement(Python, "if r:\n  c = 1", "if r:\n  pass", 3)]
#[case::out_of_a_block(Python, "if r:\n  c = 1\n  nc = 2", "if r:\n  c = 1\nnc = 2", 4)]
#[case::out_of_a_bare_body(Cpp, "if (r) c = 1;", "if (r) {}\nc = 1;", 2)]
#[case::on_one_line(
    Python,
    "for r in a:\n  if r: c = 1; r = 2",
    "for r in a:\n  if r:\n      c = 1\n      r = 2\n      break",
    3
)]
#[case::copied(Python, "if r:\n  c = 1\nelse:\n  r = 2", "if r:\n  c = 1\nelse:\n  r = 2\n  c = 1", 5)]
#[case::written_back(Cpp, "int d = a[r][c];\nd++; // 방향", "int d = a[r][c];\nd++; // 방향\na[r][c] = d;", 3)]
#[case::tables(Python, "x = [0, 1, 0]\ny = [1, 0, 2]", "x = [1, 0, 0]\ny = [0, 1, 2]", 2)]
#[case::loops(
    Cpp,
    "for (int i = 0; i < r; i++)\nfor (int j = 0; j < c; j++) nr++;",
    "for (int j = 0; j < c; j++)\nfor (int i = 0; i < r; i++) nr++;",
    2
)]
#[case::twins(Java, "a[r][c] += 1;\na[r][nc] += 1;", "a[r][c] = 1;\na[r][nc] = 1;", 2)]
#[case::a_pair_on_two_lines(Java, "a[0][0] = r;\na[0][1] = c;", "a[0][0] = nr;\na[0][1] = nc;", 2)]
#[case::a_cell(
    Cpp,
    "nr = r + 1;\nnc = c;\na[nr][nc]--;",
    "nr = r + 1;\nnc = c;\nif (nr == r && nc == c) return;\na[nr][nc]--;",
    3
)]
#[case::a_borrowed_test(
    Python,
    "if a[r] > 0:\n  c = 1\nfor i in a:\n  c += i",
    "if a[r] > 0:\n  c = 1\nfor i in a:\n  if a[i] <= 0: continue\n  c += i",
    5
)]
#[case::nothing_found(
    Java,
    "int b = -1;\nwhile (r-- > 0) b = r;\nc = b;",
    "int b = -1;\nwhile (r-- > 0) b = r;\nif (b == -1) return;\nc = b;",
    3
)]
#[case::once(Python, "a.append(r)", "if r not in a: a.append(r)", 2)]
#[case::a_remainder(Java, "r = c % 4;", "r = (c + 4) % 4;", 2)]
#[case::in_order(Python, "for r in a:\n  c = r", "for r in sorted(a):\n  c = r", 2)]
#[case::no_effect(Python, "a[r] == c", "a[r] = c", 2)]
#[case::reset(Cpp, "int b = -1;\nwhile (r--) {\nb++;\n}", "int b = -1;\nwhile (r--) {\nb = -1;\nb++;\n}", 4)]
#[case::from_one(Java, "r %= c;", "r = (r - 1) % (c) + 1;", 2)]
#[case::misspelt(Python, "seen = [r]\nsen.append(c)\nr = sen", "seen = [r]\nseen.append(c)\nr = seen", 3)]
#[case::a_step_for_one(Python, "nr = a[r]\nc += 1", "nr = a[r]\nc += a[r]", 3)]
#[case::a_tie(
    Python,
    "if r < nr or r == nr and c < nc:\n  return 1\nelif r < nr:\n  return 0",
    "if c < nc or c == nc and r < nr:\n  return 1\nelif c < nc:\n  return 0",
    2
)]
#[case::polled(Java, "A b = q.poll();\nr = b.r;", "A b = q.poll();\nif (b == null) return;\nr = b.r;", 2)]
#[case::one_left(
    Python,
    "while r:\n  f(r)\n  f(c)\n  a.pop()",
    "while r:\n  if len(a) <= 1: break\n  f(r)\n  f(c)\n  a.pop()",
    3
)]
#[case::a_count_for_a_crowd(Java, "nr += a[r][c];\nnc++;", "nr += a[r][c];\nnc += a[r][c];", 3)]
#[case::a_wrapped_cell(
    Cpp,
    "nr = r - 1;\nnc = c;\nif (nr < 0) nr = 8;\na[nr][nc]--;",
    "nr = r - 1;\nnc = c;\nif (nr < 0) nr = 8;\nif (nr == r && nc == c) return;\na[nr][nc]--;",
    4
)]
#[case::found_twice(Python, "r, c = f(a)\nnr = r", "r, c = f(a)\nif r == c: return\nnr = r", 2)]
#[case::a_function(Python, "def go(r): pass\ndef go2(r): go(r)", "def go(r): pass\ndef go2(r): go2(r)", 3)]
#[case::joined(Cpp, "if (r) c = 1;\nif (nr) c = 2;", "if (r) c = 1;\nelse if (nr) c = 2;", 3)]
#[case::joined_past_a_comment(Python, "if r: c = 1  # 위\nif nr: c = 2", "if r: c = 1  # 위\nelif nr: c = 2", 3)]
#[case::marked_before_the_break(
    Java,
    "while (r-- > 0) {\nif (!on(r) || c == 0) break;\na[r][c] = 1;\n}",
    "while (r-- > 0) {\nif (on(r)) a[r][c] = 1;\nif (!on(r) || c == 0) break;\na[r][c] = 1;\n}",
    3
)]
#[case::stopped_after_the_mark(
    Python,
    "while r:\n  nr = r + 1\n  nc = c + 1\n  a[nr][nc] = 1\n  r -= a[r][c] > 0",
    "while r:\n  nr = r + 1\n  nc = c + 1\n  a[nr][nc] = 1\n  if a[nr][nc] <= 0: break\n  r -= a[r][c] > 0",
    5
)]
#[case::what_is_numbered(Python, "for r, c in enumerate(a):\n  nr = c", "for r, c in enumerate(list(a)):\n  nr = c", 2)]
#[case::a_copy_of_a_list(Python, "b = a\nb[r] = a[c]", "b = a.copy()\nb[r] = a[c]", 2)]
#[case::a_side(Java, "r = Math.abs(nr) + Math.abs(nc);", "r = Math.max(Math.abs(nr), Math.abs(nc));", 2)]
#[case::no_limit(Cpp, "int b = 99;\nif (r < b) b = r;", "int b = 1000000000;\nif (r < b) b = r;", 2)]
#[case::the_samples_size(Python, "for i in range(nr):\n  c = 5", "for i in range(nr):\n  c = nr", 3)]
#[case::wrapped(
    Python,
    "if r < nr and c < nc:\n  x = r + a[0]\n  y = c + a[1]",
    "if r < nr and c < nc:\n  x = (r + a[0] + nr) % nr\n  y = (c + a[1] + nc) % nc",
    3
)]
#[case::only_its_own_cell(Java, "a[r][c] = 0;\na[nr][nc] = r;", "if (a[r][c] == r) a[r][c] = 0;\na[nr][nc] = r;", 2)]
#[case::its_own_mark(
    Python,
    "if a[r][c] > 0:\n  a[nr][nc] = r",
    "if (a[r][c] > 0 and a[r][c] != r):\n  a[nr][nc] = r",
    2
)]
#[case::unreached(Cpp, "if (a[r][c] < nr) nr = 0;", "if (a[r][c] > 0 && a[r][c] < nr) nr = 0;", 2)]
#[case::retired(
    Python,
    "for p in a:\n  if p[0] == r and p[1] == c:\n    nr += 1",
    "for p in a:\n  if p[0] == r and p[1] == c:\n    nr += 1\n    p[0] = -100",
    4
)]
#[case::keys_in_order(Python, "if r <= nr and c <= nc:\n  nr = r", "if (r < nr or r == nr and c < nc):\n  nr = r", 2)]
#[case::nothing_collected(
    Python,
    "b = []\nfor r in a:\n  b.append(r)\nc = b[0]",
    "b = []\nfor r in a:\n  b.append(r)\nif len(b) == 0: return\nc = b[0]",
    3
)]
#[case::a_mark_asked_for(
    Python,
    "for i in range(r):\n  c += i\na[c] = -7",
    "for i in range(r):\n  if a[i] == -7: continue\n  c += i\na[c] = -7",
    3
)]
#[case::twins_added(
    Cpp,
    "while (r)\nif (c) r--;\nwhile (nr)\nif (c) r--;",
    "while (r)\nif (c) { r--; break; }\nwhile (nr)\nif (c) { r--; break; }",
    3
)]
#[case::twins_apart(Python, "def g(): a[r] = 1\ndef h(): a[r] = 1", "def g(): a[r] += 1\ndef h(): a[r] += 1", 2)]
#[case::in_a_macros_loop(
    Cpp,
    "#define FOR(i, a, b) for (int i = a; i < b; i++)\nFOR(i, 0, r) {\nc = r;\n}",
    "#define FOR(i, a, b) for (int i = a; i < b; i++)\nFOR(i, 0, r) {\nc = i;\n}",
    4
)]
#[case::a_macros_bound(
    Cpp,
    "#define FOR(i, a, b) for (int i = a; i < b; i++)\nFOR(i, 0, r) nr++;",
    "#define FOR(i, a, b) for (int i = a; i < b; i++)\nFOR(i, 0, c) nr++;",
    3
)]
#[case::listed_before(
    Python,
    "while r:\n  a.append(r)\n  c += r",
    "while r:\n  if r in a: continue\n  a.append(r)\n  c += r",
    3
)]
#[case::the_samples_area(Java, "while (c < nr) c++;\nr = 25;", "while (c < nr) c++;\nr = (nr * nr);", 3)]
#[case::walked_off(
    Python,
    "if not on(r, c): return\nwhile a[nr][nc]:\n  nr, nc = nr + r, nc + c\na[nr][nc] = 1",
    "if not on(r, c): return\nwhile a[nr][nc]:\n  nr, nc = nr + r, nc + c\nif not on(nr, nc): return\na[nr][nc] = 1",
    3
)]
#[case::a_tie_further_down(
    Python,
    "if a:\n  if r < nr:\n    return\n  elif c < nc:\n    return",
    "if a:\n  if c < nc:\n    return\n  elif r < nr:\n    return",
    3
)]
#[case::only_once(Java, "while (r > 0) r--;", "if (r > 0) r--;", 2)]
#[case::always(Python, "if r == 0:\n  c = 1", "if True:\n  c = 1", 2)]
#[case::a_tuple(Python, "r = [nr, nc] in a", "r = (nr, nc) in a", 2)]
#[case::without_brackets(Python, "print(a)", "print(*a)", 2)]
#[case::worked_out_again(
    Java,
    "nr = r + a[0][c];\nif (nr < 0) {\nint d = (c + 2) % 4;\n}",
    "nr = r + a[0][c];\nif (nr < 0) {\nint d = (c + 2) % 4;\nnr = r + a[0][d];\n}",
    4
)]
#[case::moved_on(
    Python,
    "cur = r\nwhile cur:\n  next_cur = a[cur]",
    "cur = r\nwhile cur:\n  next_cur = a[cur]\n  cur = next_cur",
    4
)]
#[case::a_direction(
    Cpp,
    "if (r) c = 0;\nif (nr) c = 1;\nif (nc) c = 3;",
    "if (r) c = 2;\nif (nr) c = 1;\nif (nc) c = 3;",
    2
)]
#[case::picked_twice(
    Python,
    "for i in a:\n  if i: r, c = i\nfor i in a:\n  if i: nr, nc = i\na[nr][nc] = 0",
    "for i in a:\n  if i: r, c = i\nfor i in a:\n  if i: nr, nc = i\nif nr == r and nc == c: return\na[nr][nc] = 0",
    4
)]
#[case::other_tables(
    Python,
    "dr, dc, sr, sc = a\nnr = sr[0] + sc[0]\nr, c = dr[0], dc[0]",
    "dr, dc, sr, sc = a\nnr = sr[0] + sc[0]\nr, c = sr[0], sc[0]",
    4
)]
#[case::a_flag(
    Java,
    "boolean up = true;\nif (up) {\nr = 0;\n}",
    "boolean up = true;\nif (up) {\nr = 0;\nup = false;\n}",
    4
)]
#[case::the_first_will_do(
    Cpp,
    "while (r--) {\nif (c) continue;\nnr++;\n}",
    "while (r--) {\nif (c) continue;\nnr++;\nbreak;\n}",
    4
)]
#[case::never_below_zero(Java, "a[r][c] -= nr;", "a[r][c] -= Math.min(a[r][c], nr);", 2)]
#[case::on_one_line_in_python(Python, "print(r)", "print(r, end=\" \")", 2)]
#[case::on_one_line_in_java(Java, "System.out.println(r);", "System.out.print(r + \" \");", 2)]
#[case::on_one_line_in_cpp(Cpp, "cout << r << '\\n';", "cout << r << \" \";", 2)]
#[case::twins_in_two_chains(Python, "return 0 <= r <= nr and 0 <= c <= nc", "return 0 < r <= nr and 0 < c <= nc", 2)]
#[case::another_value(
    Python,
    "if a[r][c] == -1: return\nnr = a[0][c] == 0",
    "if (a[r][c] == -1 or a[r][c] == 0): return\nnr = a[0][c] == 0",
    2
)]
#[case::twins_of_a_pair(Java, "a[r][c] = 1;\na[r][c] += 2;", "a[nr][nc] = 1;\na[nr][nc] += 2;", 2)]
#[case::a_list_named_for_its_key(
    Python,
    "if knights[knight] > 0:\n  c = 1\nfor i in a:\n  c += i\nknights, knight = a",
    "if knights[knight] > 0:\n  c = 1\nfor i in a:\n  if knights[i] <= 0: continue\n  c += i\nknights, knight = a",
    5
)]
#[case::turned_in_place(
    Python,
    "nr = r + a[c] * nc\nc = (c + nc) % 4",
    "nr = r + a[c] * nc\nc = (c + nc) % 4\nnr = r + a[c] * nc",
    3
)]
#[case::counted_from_one(Cpp, "for (int i = 0; i < r; i++) c++;", "for (int i = 1; i <= r; i++) c++;", 2)]
#[case::counted_up(Java, "for (int i = r; i > 0; i--) c++;", "for (int i = 0 + 1; i <= r; i++) c++;", 2)]
#[case::counted_down(Java, "for (int i = 0; i < r; i++) c++;", "for (int i = r - 1; i >= 0; i--) c++;", 2)]
#[case::a_range_from_one(Python, "for i in range(r):\n  c += i", "for i in range(1, r + 1):\n  c += i", 2)]
#[case::a_range_from_zero(Python, "for i in range(1, r + 1):\n  c += i", "for i in range(r):\n  c += i", 2)]
#[case::a_ranges_start(Python, "for i in range(r + nr):\n  c += i", "for i in range(r, r + nr):\n  c += i", 2)]
#[case::no_range(Python, "for i in (r, nr):\n  c += i", "for i in range(r, nr):\n  c += i", 2)]
#[case::a_list_emptied(Python, "b = []\nwhile r:\n  b.append(r)", "b = []\nwhile r:\n  b = []\n  b.append(r)", 4)]
#[case::a_board_emptied(
    Cpp,
    "int b[9];\nwhile (r--) {\nb[r] = 1;\n}",
    "int b[9];\nwhile (r--) {\n__builtin_memset(b, 0, sizeof b);\nb[r] = 1;\n}",
    4
)]
#[case::a_board_made_anew(
    Java,
    "int[] b = new int[9];\nwhile (r-- > 0) {\nb[r] = 1;\n}",
    "int[] b = new int[9];\nwhile (r-- > 0) {\nb = new int[9];\nb[r] = 1;\n}",
    4
)]
#[case::a_companion(
    Python,
    "q = []\nq.append((r, c))\nwhile q:\n  q.append((nr, nc))\n  a[nr][nc] = 1",
    "q = []\nq.append((r, c))\na[r][c] = 1\nwhile q:\n  q.append((nr, nc))\n  a[nr][nc] = 1",
    3
)]
#[case::as_in_a_like_branch(
    Python,
    "if not on(r, c):\n  a[r][c] = 0\nif not on(nr, nc):\n  r += 1",
    "if not on(r, c):\n  a[r][c] = 0\nif not on(nr, nc):\n  r += 1\n  a[nr][nc] = 0",
    5
)]
#[case::any_cell_but_that(Cpp, "if (r && nr != r && nc != c) r++;", "if (r && (nr != r || nc != c)) r++;", 2)]
#[case::or_before_and(Python, "if r or c and nr:\n  r = 1", "if (r or c) and nr:\n  r = 1", 2)]
#[case::narrowed(
    Python,
    "if not on(r, c): return\nif a[nr][nc] == 1:\n  r = 1",
    "if not on(r, c): return\nif (on(nr, nc)) and (a[nr][nc] == 1):\n  r = 1",
    3
)]
#[case::or_else_stopped(
    Python,
    "while r:\n  if a[r] > 0:\n    c += 1",
    "while r:\n  if a[r] <= 0: break\n  if a[r] > 0:\n    c += 1",
    3
)]
#[case::a_mark_reached(
    Cpp,
    "a[r][c] = 10;\nif (a[nr][nc] == 10) r++;",
    "a[r][c] = 1000;\nif (a[nr][nc] == 1000) r++;",
    2
)]
#[case::in_a_loop_of_its_own(
    Python,
    "for i in a:\n  r += i\n  c += i",
    "for i in a:\n  r += i\nfor i in a:\n    c += i",
    4
)]
#[case::tables_turned(Python, "x = [0, 1, 0, -1]\ny = [1, 0, -1, 0]", "x = [-1, 0, 1, 0]\ny = [0, 1, 0, -1]", 2)]
#[case::four_directions(Java, "r = (r + 1) % nr;", "r = (r + 1) % 4;", 2)]
#[case::before_a_cells_field_is_changed(
    Java,
    "nr = r + 1;\nnc = c;\nb[nr][nc].power -= 1;",
    "nr = r + 1;\nnc = c;\nif (nr == r && nc == c) return;\nb[nr][nc].power -= 1;",
    3
)]
#[case::only_so_far(
    Java,
    "while (r < nr) r += a[0][c];",
    "for (int taken = 0; taken < 3 && (r < nr); taken++) r += a[0][c];",
    2
)]
#[case::only_so_far_in_python(
    Python,
    "while r < nr:\n  r += a[c]",
    "for _ in range(3):\n  if not (r < nr): break\n  r += a[c]",
    2
)]
#[case::the_other_way(Cpp, "if (r) nr = r, nc = c;", "if (r) r = nr, c = nc;", 2)]
#[case::like_the_last_cell(Java, "if (a[nr][nc] == r) c++;", "if (a[nr][nc] == a[r][c]) c++;", 2)]
fn an_edit_is_made_in_the_users_own_text(
    #[case] language: Language,
    #[case] old: &str,
    #[case] new: &str,
    #[case] line: usize,
) {
    let all = edited(language, &program(language, old));
    assert!(all.iter().any(|edit| (&edit.0, edit.1) == (&program(language, new), line)), "{all:#?}");
}

#[test]
fn a_function_of_its_own_may_be_called_remove() {
    let all = edited(Cpp, "void remove(int r, int c) {}\nvoid f(int r, int c) {\nremove(c, r);\n}");
    assert!(all.iter().any(|(text, ..)| text.contains("remove(r, c);")), "{all:#?}");
}

#[test]
fn a_table_is_reordered_where_it_is_written() {
    let all = edited(Python, "steps = [1, 3, 2]\nfor step in steps:\n  print(step)");
    assert!(all.iter().any(|(text, ..)| text.starts_with("steps = [1, 2, 3]")), "{all:#?}");
    assert!(all.iter().all(|(text, ..)| !text.contains("(steps)")), "{all:#?}");
}

#[test]
fn a_size_is_replaced_on_neighbouring_lines_that_are_not_alike() {
    let all = edited(Python, "n, m = 3, 4\npeople = [None] * n\nx = [0] * n");
    assert!(all.iter().any(|(text, ..)| text == "n, m = 3, 4\npeople = [None] * m\nx = [0] * m"), "{all:#?}");
}

#[test]
fn a_function_that_never_returns_may_be_left_with_zero() {
    let all = edited(Cpp, "int main() {\nint r = -1, c = 2;\nwhile (c--) r = c;\nc = r;\n}");
    assert!(all.iter().any(|(text, ..)| text.contains("if (r == -1) return 0;\nc = r;")), "{all:#?}");
}

#[test]
fn a_loop_that_counts_from_one_may_end_past_another_size() {
    let all =
        edited(Python, "n, k = map(int, input().split())\nfor i in range(1, n):\n  print(i)\nfor j in range(k): pass");
    assert!(all.iter().any(|(text, ..)| text.contains("range(1, k + 1)")), "{all:#?}");
}

#[test]
fn a_name_may_stand_for_the_field_that_has_it() {
    let all = edited(Python, "class A:\n  def f(self, d):\n    self.d = d\n    r = self.d + 1\n    return d * 2");
    assert!(all.iter().any(|(text, ..)| text.ends_with("return self.d * 2")), "{all:#?}");
}

#[test]
fn the_sizes_are_exchanged_in_a_whole_function() {
    let wrapping =
        |a, b| format!("int n, m;\nvoid f(int r, int c) {{\nif (r >= {a}) r = 0;\nif (c >= {b}) c -= {b};\n}}");
    assert!(edited(Cpp, &wrapping("m", "n")).iter().any(|(text, ..)| *text == wrapping("n", "m")));
}
