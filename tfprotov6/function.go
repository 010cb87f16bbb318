package tfprotov6

import (
	"context"
	"slices"

	proto "github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"terraform-provider-zvirt/resources/lifecycle"
)

func (s *Server) functions() map[string]*proto.Function {
	functions := map[string]*proto.Function{}
	for _, f := range s.catalog.Functions {
		functions[f.Name] = &proto.Function{
			Summary: f.Summary, Description: f.Description, DescriptionKind: proto.StringKindMarkdown,
			Parameters: []*proto.FunctionParameter{{
				Name: f.Parameter, Type: tftypes.String, Description: f.ParameterDescription, DescriptionKind: proto.StringKindMarkdown,
			}},
			Return: &proto.FunctionReturn{Type: tftypes.Number},
		}
	}
	return functions
}

// GetFunctions describes the provider's functions.
func (s *Server) GetFunctions(context.Context, *proto.GetFunctionsRequest) (*proto.GetFunctionsResponse, error) {
	return &proto.GetFunctionsResponse{Functions: s.functions()}, nil
}

// CallFunction may be called on a provider that is not configured.
func (s *Server) CallFunction(_ context.Context, request *proto.CallFunctionRequest) (*proto.CallFunctionResponse, error) {
	i := slices.IndexFunc(s.catalog.Functions, func(f lifecycle.Function) bool { return f.Name == request.Name })
	if i < 0 || len(request.Arguments) != 1 {
		return &proto.CallFunctionResponse{Error: &proto.FunctionError{Text: "this provider has no such function"}}, nil
	}
	var result proto.DynamicValue
	err := lifecycle.Guard(func() (err error) {
		result, err = callFunction(s.catalog.Functions[i], request.Arguments[0])
		return err
	})
	if err != nil {
		return &proto.CallFunctionResponse{Error: &proto.FunctionError{Text: err.Error(), FunctionArgument: new(int64)}}, nil
	}
	return &proto.CallFunctionResponse{Result: &result}, nil
}

func callFunction(function lifecycle.Function, argument *proto.DynamicValue) (proto.DynamicValue, error) {
	var text string
	value, err := argument.Unmarshal(tftypes.String)
	if err == nil {
		err = value.As(&text)
	}
	if err != nil {
		return proto.DynamicValue{}, err
	}
	number, err := function.Call(text)
	if err != nil {
		return proto.DynamicValue{}, err
	}
	return proto.NewDynamicValue(tftypes.Number, tftypes.NewValue(tftypes.Number, number))
}
