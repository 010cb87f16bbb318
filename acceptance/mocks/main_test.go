package mocks

import (
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }
