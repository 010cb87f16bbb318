package protocol

import (
	"context"
	"strings"
	"testing"

	proto "github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"

	"terraform-provider-zvirt/acceptance/core"
	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/storage/disk"
)

const smallDisk = "alias = \"data\"\nstorage_domain_id = local.data\nsize = local.GiB"

func says(t *testing.T, d core.Diagnostics, phrase string) {
	t.Helper()
	if !strings.Contains(d.String(), phrase) {
		t.Errorf("the diagnostics lack %q:\n%s", phrase, d)
	}
}

func invoke[Reply, Request any](t *testing.T, provider *core.Plugin, request *Request) *Reply {
	t.Helper()
	reply, err := core.Invoke[Reply](t.Context(), provider, request)
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

func TestUnsupportedRPCsSaySo(t *testing.T) {
	p := core.Launch(t, harness.Provider(t))
	generate := invoke[proto.GenerateResourceConfigResponse](t, p, &proto.GenerateResourceConfigRequest{})
	validate := invoke[proto.ValidateEphemeralResourceConfigResponse](t, p, &proto.ValidateEphemeralResourceConfigRequest{})
	open := invoke[proto.OpenEphemeralResourceResponse](t, p, &proto.OpenEphemeralResourceRequest{})
	renew := invoke[proto.RenewEphemeralResourceResponse](t, p, &proto.RenewEphemeralResourceRequest{})
	closed := invoke[proto.CloseEphemeralResourceResponse](t, p, &proto.CloseEphemeralResourceRequest{})
	for rpc, d := range map[string]core.Diagnostics{
		"GenerateResourceConfig":          generate.Diagnostics,
		"ValidateEphemeralResourceConfig": validate.Diagnostics,
		"OpenEphemeralResource":           open.Diagnostics,
		"RenewEphemeralResource":          renew.Diagnostics,
		"CloseEphemeralResource":          closed.Diagnostics,
	} {
		says(t, d, "ERROR: Unsupported operation: The zvirt provider does not support "+rpc)
	}
	read := invoke[proto.ReadResourceResponse](t, p, &proto.ReadResourceRequest{TypeName: "zvirt_nothing"})
	says(t, read.Diagnostics, "ERROR: Unknown type")
}

func panicAfterCreate[M, E any](kind lifecycle.Resource[M, E]) lifecycle.Kind {
	create := kind.Create
	kind.Create = func(ctx context.Context, e E, a *lifecycle.Apply[M]) error {
		_ = create(ctx, e, a)
		panic("a slip")
	}
	return &kind
}

func TestPanicInCreateLosesNoID(t *testing.T) {
	t.Parallel()
	w, offered := newWorld(t, inProcess, "zvirt_disk", Case{}), resources.Catalog()
	offered.Resources = []lifecycle.Kind{panicAfterCreate(*disk.Resource)}
	w.Provider = serve(t, offered)
	config := w.config(smallDisk)
	says(t, w.apply(w.plan(config), config), "a slip")
	if made, found := w.Sim.Disk("data"); !found || made.ID != w.resource.ID() || !w.resource.Tainted {
		t.Fatalf("the engine has disk %q, and the state %q, tainted: %v", made.ID, w.resource.ID(), w.resource.Tainted)
	}
	w.destroy()
}

func TestUnknownProviderConfiguration(t *testing.T) {
	t.Parallel()
	w := newWorld(t, builtBinary, "zvirt_disk", Case{})
	w.catchUp(smallDisk)
	known, config := w.Config, w.config(smallDisk+"\ndescription = \"new\"")
	w.Configure()
	w.Sim.ClearRequests()

	w.Config = hide(known, []cty.Path{cty.GetAttrPath("password")})
	w.Configure()
	refreshed, d := w.Refresh(w.resource)
	says(t, d, "WARNING: Not refreshed")
	plan, d := w.Plan(refreshed, config)
	if w.Must(d); plan.Action != core.Update {
		t.Errorf("the plan is %s", plan.Action)
	}
	_, d = w.Import("zvirt_disk", "data", nil)
	says(t, d, "not known until apply")
	_, d = w.ReadData("zvirt_cluster", w.Evaluate(w.Schemas.DataSources["zvirt_cluster"], w.Parse(`name = "Default"`), nil))
	says(t, d, "not known until apply")
	if requests := w.Sim.Requests(); len(requests) > 0 {
		t.Errorf("the provider made requests: %v", requests)
	}

	w.Config = known
	w.Must(w.apply(plan, config))
	if changed, _ := w.Sim.Disk("data"); changed.Description != "new" || len(w.Sim.Requests()) == 0 {
		t.Errorf("the apply did not reach the engine: %+v", changed)
	}
}
