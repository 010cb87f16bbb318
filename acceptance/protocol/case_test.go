package protocol

import (
	"fmt"
	"maps"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/acceptance/harness"
)

// Case is the life of one resource: created, changed step by step, and destroyed.
//
// Its HCL can use the locals of package cases, and whatever Given adds.
type Case struct {
	Name string
	// Given holds resource and data blocks, which are applied first, in order. Optional.
	Given string
	// Touches lists the addresses in Given whose objects the resource changes, as an interface does its router.
	Touches []string
	// Common is in the body of every step.
	Common string
	// Steps are the bodies of the resource's block. Each must plan a change.
	Steps []string
	// life is set for a case that also runs on a real engine, and says what the API shows after each step.
	life *cases.Life
}

// removed is a step without the block, for a resource that goes to the recycle bin.
const removed = cases.Removed

var registered = map[string][]Case{}

func init() {
	for _, life := range cases.Lives() {
		register(life.Type, Case{life.Name, life.Given, life.Touches, life.Common, life.Bodies(), &life})
	}
}

// register adds the cases of a resource type.
func register(typeName string, more ...Case) {
	registered[typeName] = append(registered[typeName], more...)
}

// steps ends with the destroy.
func (c Case) steps() []string { return append(slices.Clone(c.Steps), removed) }

func (c Case) recycles() bool {
	return slices.Contains(c.Steps, removed) || c.life != nil && c.life.Recycles
}

// eachCase runs a test on all cases at once.
func eachCase(t *testing.T, test func(t *testing.T, typeName string, c Case)) {
	var types group
	for _, typeName := range slices.Sorted(maps.Keys(registered)) {
		types.run(t, typeName, func(t *testing.T) {
			var all group
			for _, c := range registered[typeName] {
				all.run(t, c.Name, func(t *testing.T) { test(t, typeName, c) })
			}
			all.Wait()
		})
	}
	types.Wait()
}

// group runs subtests at once whatever -parallel says, because they mostly sleep.
type group struct{ sync.WaitGroup }

func (g *group) run(t *testing.T, name string, test func(*testing.T)) {
	g.Go(func() { t.Run(name, test) })
}

func TestMain(m *testing.M) {
	debug.SetGCPercent(400)
	for _, variable := range os.Environ() { // the provider in this process must not find a real engine
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "ZVIRT_") {
			os.Unsetenv(name)
		}
	}
	records, err := os.MkdirTemp("", "zvirt-plans-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(records)
	os.Setenv("TF_DATA_DIR", records)
	harness.Main(m)
	fmt.Print(tried.String())
}
