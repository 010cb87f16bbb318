package core

import (
	"context"
	"io"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	proto "github.com/hashicorp/terraform-plugin-go/tfprotov6"
	_ "github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server" // registers the messages, whose own package is internal
	"google.golang.org/grpc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
)

// Plugin is a provider in a process of its own. It has the RPCs that Core makes; Invoke reaches the others.
type Plugin struct {
	proto.ProviderServer
	connection *grpc.ClientConn
}

// Launch starts a provider as the CLI does, with none of the user's settings, and ends it with the test.
func Launch(t testing.TB, path string) *Plugin {
	t.Helper()
	command := exec.CommandContext(context.Background(), path)
	command.Env = []string{"GORACE=" + os.Getenv("GORACE"), "TF_DATA_DIR=" + os.Getenv("TF_DATA_DIR")}
	client := plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig: plugin.HandshakeConfig{
			MagicCookieKey: "TF_PLUGIN_MAGIC_COOKIE", MagicCookieValue: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
		},
		VersionedPlugins: map[int]plugin.PluginSet{6: {}}, AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		Cmd: command, SkipHostEnv: true, AutoMTLS: true,
		Logger: hclog.New(&hclog.LoggerOptions{Output: io.Discard, Level: hclog.Off}),
	})
	t.Cleanup(client.Kill)
	protocol, err := client.Client()
	if err != nil {
		t.Fatal(err)
	}
	return &Plugin{connection: protocol.(*plugin.GRPCClient).Conn}
}

// Invoke makes the RPC that the request's type is named for.
func Invoke[Reply, Request any](ctx context.Context, p *Plugin, request *Request) (*Reply, error) {
	rpc := strings.TrimSuffix(reflect.TypeFor[Request]().Name(), "Request")
	in, out, reply := message(rpc+".Request"), message(rpc+".Response"), new(Reply)
	mirror(reflect.ValueOf(in), reflect.ValueOf(request))
	if err := p.connection.Invoke(ctx, "/tfplugin6.Provider/"+rpc, in, out); err != nil {
		return nil, err
	}
	mirror(reflect.ValueOf(reply), reflect.ValueOf(out))
	return reply, nil
}

func message(name string) protoreflect.ProtoMessage {
	found, err := protoregistry.GlobalTypes.FindMessageByName(protoreflect.FullName("tfplugin6." + name))
	if err != nil {
		panic(name + ": " + err.Error())
	}
	return found.New().Interface()
}

// GetProviderSchema implements proto.ProviderServer.
func (p *Plugin) GetProviderSchema(ctx context.Context, request *proto.GetProviderSchemaRequest) (*proto.GetProviderSchemaResponse, error) {
	return Invoke[proto.GetProviderSchemaResponse](ctx, p, request)
}

// GetResourceIdentitySchemas implements proto.ProviderServer.
func (p *Plugin) GetResourceIdentitySchemas(
	ctx context.Context, request *proto.GetResourceIdentitySchemasRequest,
) (*proto.GetResourceIdentitySchemasResponse, error) {
	return Invoke[proto.GetResourceIdentitySchemasResponse](ctx, p, request)
}

// ConfigureProvider implements proto.ProviderServer.
func (p *Plugin) ConfigureProvider(ctx context.Context, request *proto.ConfigureProviderRequest) (*proto.ConfigureProviderResponse, error) {
	return Invoke[proto.ConfigureProviderResponse](ctx, p, request)
}

// StopProvider implements proto.ProviderServer.
func (p *Plugin) StopProvider(ctx context.Context, request *proto.StopProviderRequest) (*proto.StopProviderResponse, error) {
	return Invoke[proto.StopProviderResponse](ctx, p, request)
}

// ValidateResourceConfig implements proto.ProviderServer.
func (p *Plugin) ValidateResourceConfig(
	ctx context.Context, request *proto.ValidateResourceConfigRequest,
) (*proto.ValidateResourceConfigResponse, error) {
	return Invoke[proto.ValidateResourceConfigResponse](ctx, p, request)
}

// UpgradeResourceState implements proto.ProviderServer.
func (p *Plugin) UpgradeResourceState(
	ctx context.Context, request *proto.UpgradeResourceStateRequest,
) (*proto.UpgradeResourceStateResponse, error) {
	return Invoke[proto.UpgradeResourceStateResponse](ctx, p, request)
}

// ReadResource implements proto.ProviderServer.
func (p *Plugin) ReadResource(ctx context.Context, request *proto.ReadResourceRequest) (*proto.ReadResourceResponse, error) {
	return Invoke[proto.ReadResourceResponse](ctx, p, request)
}

// PlanResourceChange implements proto.ProviderServer.
func (p *Plugin) PlanResourceChange(
	ctx context.Context, request *proto.PlanResourceChangeRequest,
) (*proto.PlanResourceChangeResponse, error) {
	return Invoke[proto.PlanResourceChangeResponse](ctx, p, request)
}

// ApplyResourceChange implements proto.ProviderServer.
func (p *Plugin) ApplyResourceChange(
	ctx context.Context, request *proto.ApplyResourceChangeRequest,
) (*proto.ApplyResourceChangeResponse, error) {
	return Invoke[proto.ApplyResourceChangeResponse](ctx, p, request)
}

// ImportResourceState implements proto.ProviderServer.
func (p *Plugin) ImportResourceState(
	ctx context.Context, request *proto.ImportResourceStateRequest,
) (*proto.ImportResourceStateResponse, error) {
	return Invoke[proto.ImportResourceStateResponse](ctx, p, request)
}

// ReadDataSource implements proto.ProviderServer.
func (p *Plugin) ReadDataSource(ctx context.Context, request *proto.ReadDataSourceRequest) (*proto.ReadDataSourceResponse, error) {
	return Invoke[proto.ReadDataSourceResponse](ctx, p, request)
}
