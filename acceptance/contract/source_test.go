package contract

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// source is the code of package client and of its domains, without its tests.
type source []*ast.File

func readClient(t *testing.T) (files source) {
	var names []string
	for _, domain := range []string{".", "access", "compute", "network", "site", "storage"} {
		found, _ := filepath.Glob(filepath.Join("../../client", domain, "*.go")) // the pattern is well formed
		names = append(names, found...)
	}
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	return files
}

// each visits the nodes of a type, with the top-level declaration that holds them.
func each[N ast.Node](files source, visit func(N, ast.Decl)) {
	for _, file := range files {
		for _, declaration := range file.Decls {
			for node := range ast.Preorder(declaration) {
				if wanted, ok := node.(N); ok {
					visit(wanted, declaration)
				}
			}
		}
	}
}

// nameOf returns the f of f, c.f and f[T].
func nameOf(expression ast.Expr) string {
	switch e := expression.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	case *ast.IndexExpr:
		return nameOf(e.X)
	}
	return ""
}

// literal returns the text of a string literal, and otherwise the fallback.
func literal(expression ast.Expr, fallback string) string {
	if basic, ok := expression.(*ast.BasicLit); ok {
		if text, err := strconv.Unquote(basic.Value); err == nil {
			return text
		}
	}
	return fallback
}

// calls returns the method and the path pattern of each request that can be built. All are values of the type call.
func (files source) calls() (shapes []string) {
	each(files, func(value *ast.CompositeLit, in ast.Decl) {
		if nameOf(value.Type) != "call" {
			return
		}
		fields := map[string]ast.Expr{}
		for i, field := range value.Elts {
			if keyed, ok := field.(*ast.KeyValueExpr); ok {
				fields[nameOf(keyed.Key)] = keyed.Value
			} else if i < 2 {
				fields[[]string{"method", "path"}[i]] = field
			}
		}
		for _, path := range files.paths(fields["path"], in.(*ast.FuncDecl)) {
			shapes = append(shapes, strings.ToUpper(strings.TrimPrefix(nameOf(fields["method"]), "Method"))+" "+path)
		}
	})
	return slices.Compact(slices.Sorted(slices.Values(shapes)))
}

// paths returns what an expression can hold, with * for a segment that varies.
// What it cannot follow matches no request.
func (files source) paths(expression ast.Expr, in *ast.FuncDecl) (paths []string) {
	switch e := expression.(type) {
	case *ast.BinaryExpr:
		for _, left := range files.paths(e.X, in) {
			for _, right := range files.paths(e.Y, in) {
				paths = append(paths, left+right)
			}
		}
	case *ast.Ident:
		paths = files.valuesOf(e.Name, in)
	case *ast.CallExpr:
		paths = built(e)
	}
	if len(paths) == 0 {
		return []string{literal(expression, "(a path in "+in.Name.Name+" that this test cannot follow: use client.Path, or teach built)")}
	}
	return paths
}

// built knows the functions that return a path.
func built(call *ast.CallExpr) (paths []string) {
	joined := func(segments []ast.Expr) (path string) {
		for _, segment := range segments {
			path += "/" + literal(segment, "*")
		}
		return path
	}
	switch nameOf(call.Fun) {
	case "Path":
		return []string{joined(call.Args)}
	case "quotaPath":
		return []string{"/datacenters/*/quotas" + joined(call.Args[1:])}
	case "groupPath":
		return []string{"/clusters/*/affinitygroups" + joined(call.Args[1:])}
	case "grantsPath":
		return []string{"/permissions", "/*/*/permissions", "/datacenters/*/quotas/*/permissions"}
	case "bearersPath":
		return []string{"/affinitylabels/*/vms", "/affinitylabels/*/hosts"}
	case "collection":
		return []string{"/users", "/groups"}
	}
	return nil
}

// valuesOf follows a variable to its assignments, and a parameter to the arguments that it is given.
func (files source) valuesOf(name string, in *ast.FuncDecl) (paths []string) {
	each(files, func(assignment *ast.AssignStmt, holder ast.Decl) {
		if holder == in && nameOf(assignment.Lhs[0]) == name {
			paths = append(paths, files.paths(assignment.Rhs[0], in)...)
		}
	})
	var parameters []*ast.Ident
	for _, field := range in.Type.Params.List {
		parameters = append(parameters, field.Names...)
	}
	at := slices.IndexFunc(parameters, func(parameter *ast.Ident) bool { return parameter.Name == name })
	each(files, func(call *ast.CallExpr, holder ast.Decl) {
		if at >= 0 && nameOf(call.Fun) == in.Name.Name && len(call.Args) == len(parameters) {
			paths = append(paths, files.paths(call.Args[at], holder.(*ast.FuncDecl))...)
		}
	})
	return paths
}
