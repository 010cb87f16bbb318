package migrate

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

var moduleSource = regexp.MustCompile(`\bsource\b`)

// survives checks what holds for any text: it is refused if it does not parse, and otherwise it is rewritten into
// text that parses, has all its comments, and needs no second run. It reports whether the text was changed.
func survives(t *testing.T, dir, text string) bool {
	path := filepath.Join(dir, "main.tf")
	put(t, path, text)
	defer func() {
		if t.Failed() {
			t.Logf("the manifest:\n%s", text)
		}
	}()
	before, err := newFile(path, text, nil)
	if err != nil {
		if _, err := Plan(dir, nil); err == nil {
			t.Fatal("a syntax error was accepted")
		}
		return false
	}
	if moduleSource.MatchString(text) {
		return false // it could lead out of dir
	}
	first, err := Plan(dir, testAttributes)
	must(t, err)
	if len(first.Changes) == 0 {
		return false
	}
	after := first.Changes[0].After
	if _, diags := hclsyntax.ParseConfig([]byte(after), path, hcl.InitialPos); diags.HasErrors() {
		t.Fatal(diags)
	}
	for _, c := range before.comments {
		for line := range strings.Lines(before.text(c)) {
			if line = strings.TrimSpace(line); !strings.Contains(after, line) {
				t.Fatalf("the comment %q is lost from:\n%s", line, after)
			}
		}
	}
	must(t, os.WriteFile(path, []byte(after), 0o644))
	second, err := Plan(dir, testAttributes)
	must(t, err)
	if len(second.Changes) > 0 {
		t.Fatalf("a second run changes:\n%s", second.Diff())
	}
	return true
}

func samples(t testing.TB) []string {
	var texts []string
	archives := cases(t)
	for _, path := range slices.Sorted(maps.Keys(archives)) {
		manifests := ""
		for _, f := range archives[path].Files {
			if !isExpectation(f) && !strings.HasSuffix(f.Name, ".json") && f.Name != ".backup.tf" && !moduleSource.Match(f.Data) {
				manifests += string(f.Data)
			}
		}
		texts = append(texts, manifests)
	}
	return texts
}

// sprinkle puts distinct comments and stray blanks between tokens.
func sprinkle(random *rand.Rand, text string) string {
	tokens := lex(text)
	inString := 0
	for i, t := range slices.Backward(tokens) {
		switch t.Type {
		case hclsyntax.TokenCQuote, hclsyntax.TokenCHeredoc:
			inString++
		case hclsyntax.TokenOQuote, hclsyntax.TokenOHeredoc:
			inString--
		default:
		}
		if inString > 0 || i > 0 && tokens[i-1].Type == hclsyntax.TokenCHeredoc || random.IntN(8) > 0 {
			continue
		}
		extras := []string{" /* <%d> */ ", "\t/* <%d>\n   продолжение */"}
		if t.Type == hclsyntax.TokenNewline {
			extras = append(extras, " # <%d>", "\n// <%d>", "\n\n  # <%d>\n")
		}
		at := t.Range.Start.Byte
		text = text[:at] + fmt.Sprintf(extras[random.IntN(len(extras))], i) + text[at:]
	}
	return text
}

// damage drops, repeats and moves lines.
func damage(random *rand.Rand, text string) string {
	lines := slices.Collect(strings.Lines(text))
	for range 1 + random.IntN(3) {
		i, j := random.IntN(len(lines)), random.IntN(len(lines))
		switch random.IntN(3) {
		case 0:
			lines = slices.Delete(lines, i, i+1)
		case 1:
			lines = slices.Insert(lines, i, lines[j])
		default:
			lines[i], lines[j] = lines[j], lines[i]
		}
	}
	return strings.Join(lines, "")
}

func TestVariedManifestsSurvive(t *testing.T) {
	const rounds = 400
	random, texts, dir := rand.New(rand.NewPCG(2, 0)), samples(t), t.TempDir()
	changed := 0
	for i := range rounds {
		text := texts[random.IntN(len(texts))]
		if i%2 == 0 {
			text = sprinkle(random, text)
		} else {
			text = damage(random, text)
		}
		if i%3 == 0 {
			text = strings.ReplaceAll(text, "\n", "\r\n")
		}
		if survives(t, dir, text) {
			changed++
		}
	}
	if changed < rounds/3 {
		t.Errorf("only %d of %d manifests were rewritten", changed, rounds)
	}
}

func FuzzPlan(f *testing.F) {
	for _, text := range samples(f) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) { survives(t, t.TempDir(), text) })
}
