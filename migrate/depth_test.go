package migrate

import (
	"fmt"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"
)

func planText(t *testing.T, text string) error {
	dir := t.TempDir()
	put(t, filepath.Join(dir, "a.tf"), text)
	_, err := Plan(dir, nil)
	return err
}

func TestNestingIsBounded(t *testing.T) {
	for _, c := range []struct{ before, open, middle, close, after string }{
		{"", "(", "1", ")", ""}, {"", "[", "1", "]", ""}, {"", "{a=", "1", "}", ""}, {"", "f(1,", "1", ")", ""},
		{"", `"${`, "1", `}"`, ""}, {"", "!", "a", "", ""}, {"", "-", "1", "", ""}, {"(", "a?1:\n", "1", "", ")"},
		{"", "", "1", "+1", ""}, {"", "", "a", "[*]", ""}, {"", "", "a", "[b]", ""}, {`"`, "%{if a}", "", "%{endif}", `"`},
	} {
		nested := func(depth int) string {
			inner := strings.Repeat(c.open, depth) + c.middle + strings.Repeat(c.close, depth)
			return "locals {\na = " + c.before + inner + c.after + "\n}\n"
		}
		if err := planText(t, nested(100)); err != nil {
			t.Errorf("%v: %v", c, err)
		}
		if err := planText(t, nested(MaxDepth)); err == nil || !strings.Contains(err.Error(), "nest deeper than the limit") {
			t.Errorf("%v: got %v", c, err)
		}
	}
}

func TestLengthIsNotDepth(t *testing.T) {
	many := func(text string) string { return strings.Repeat(text, MaxDepth+1) }
	must(t, planText(t, "locals {\na = ["+many("-1,")+"]\nb = {\n"+many("k = -1\n")+"}\nc = \""+many("%{if a}${b}%{endif}")+"\"\n}\n"))
}

func TestLongChainOfLocalValues(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(32 << 20)) // so that a short chain shows it
	var text strings.Builder
	for i := range 6 * MaxDepth {
		fmt.Fprintf(&text, "l%d = local.l%d\n", i, i+1)
	}
	must(t, planText(t, "locals {\n"+text.String()+"}\n"))
}
