package size

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestSizesAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]int64{
		"20GiB": 20 << 30, " 20 gib\r\n": 20 << 30, "20Gi": 20 << 30, "20\u00a0ГиБ": 20 << 30, "010KiB": 10 << 10,
		"1.5TiB": 3 << 39, "0B": 0, "512 B": 512, "8191PiB": 8191 << 50,
	} {
		if got, err := parse(text); got != want || err != nil {
			t.Errorf("%q is %d, %v; want %d", text, got, err, want)
		}
	}
}

func TestDoubtfulSizesAreRefusedWithTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"20GB": `write "20GiB"`, "20g": `write "20GiB"`, "512 МБ": `write "512MiB"`, "20": "without a unit", "1,5GiB": "comma",
		"": "not a size", "-1GiB": "not a size", "1e3MiB": "not a size", "GiB": "not a size", "1GiB 2MiB": "not a size",
		"1EiB": "unknown unit", "1BI": "unknown unit", "0.1KiB": "whole number", "8192PiB": "too large",
		strings.Repeat("9", 99) + "B": "at most 64",
	} {
		if got, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q is %d, %v; want an error with %q", text, got, err, want)
		}
	}
}

func TestEachUnitIs1024OfTheOneBefore(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		number, power := random.Int64N(8000), random.IntN(len(units))
		if got, err := parse(fmt.Sprint(number, units[power])); got != number<<(10*power) || err != nil {
			t.Fatalf("%d%s is %d, %v", number, units[power], got, err)
		}
	}
}
