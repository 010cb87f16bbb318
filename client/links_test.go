package client

import "testing"

func TestOnlyEmptyLinksAreCut(t *testing.T) {
	for reply, want := range map[string]string{
		`<vm><link href="/a" rel="a"/><name>x</name><link rel="b"/></vm>`: `<vm><name>x</name></vm>`,
		`<nic><linked>true</linked><link rel="a">x</link></nic>`:          `<nic><linked>true</linked><link rel="a">x</link></nic>`,
		`<comment>&lt;link rel="a"/></comment>`:                           `<comment>&lt;link rel="a"/></comment>`,
		`<vm><link rel="a"/><link rel=`:                                   `<vm><link rel=`,
	} {
		if got := string(withoutLinks([]byte(reply))); got != want {
			t.Errorf("%s became %s", reply, got)
		}
	}
}
