package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// sources holds the types of the module, as the compiler sees them.
type sources struct {
	types.Importer
	standard map[string]bool
	cli      *types.Package // with its unexported names
}

func loadCode(t *testing.T) sources {
	t.Helper()
	var complaint bytes.Buffer
	list := exec.CommandContext(t.Context(), "go", "list", "-export", "-deps", "-json=ImportPath,Export,Standard,Dir,GoFiles", "./internal/cli")
	list.Stderr = &complaint
	out, err := list.Output()
	if err != nil {
		t.Fatalf("go list: %v\n%s", err, &complaint)
	}
	var last struct {
		ImportPath, Export, Dir string
		Standard                bool
		GoFiles                 []string
	}
	exports, code, fset := map[string]string{}, sources{standard: map[string]bool{}}, token.NewFileSet()
	for stream := json.NewDecoder(bytes.NewReader(out)); stream.More(); last.Standard = false {
		if err := stream.Decode(&last); err != nil {
			t.Fatal(err)
		}
		exports[last.ImportPath], code.standard[last.ImportPath] = last.Export, last.Standard
	}
	code.Importer = importer.ForCompiler(fset, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	files := make([]*ast.File, len(last.GoFiles))
	for i, name := range last.GoFiles {
		if files[i], err = parser.ParseFile(fset, filepath.Join(last.Dir, name), nil, 0); err != nil {
			t.Fatal(err)
		}
	}
	if code.cli, err = (&types.Config{Importer: code, IgnoreFuncBodies: true}).Check(last.ImportPath, fset, files, nil); err != nil {
		t.Fatal(err)
	}
	return code
}

// report returns the type that a command prints as JSON.
func (code sources) report(t *testing.T, command string) types.Type {
	t.Helper()
	found := code.cli.Scope().Lookup(map[string]string{
		"lint": "lintJSON", "load": "loadJSON", "rails": "railsJSON", "rails list": "railsJSON", "rails scan": "scanJSON",
		"rails check": "checkJSON", "audit": "auditJSON", "recall": "recallJSON", "status": "statusReport", "cost": "costJSON",
		"rails replay": "railsReplayJSON", "tasks": "tasksJSON", "history": "historyJSON",
	}[command])
	if found == nil {
		t.Fatalf("the type that `%s` prints as JSON is not known; name it in this table", command)
	}
	return found.Type()
}

func (s surface) addJSON(path string, typ types.Type) {
	if typ.String() == "time.Time" {
		typ = types.Typ[types.String]
	}
	switch typ := typ.Underlying().(type) {
	case *types.Pointer:
		s.addJSON(path+"|null", typ.Elem())
	case *types.Slice:
		s.addJSON(path+"[]", typ.Elem())
	case *types.Map:
		s.addJSON(path+".*", typ.Elem())
	case *types.Struct:
		for i := range typ.NumFields() {
			field := typ.Field(i)
			name, options, _ := strings.Cut(reflect.StructTag(typ.Tag(i)).Get("json"), ",")
			if field.Embedded() && name == "" {
				s.addJSON(path, field.Type())
			} else if field.Exported() && name != "-" {
				if strings.Contains(options, "omit") {
					name += "?"
				}
				s.addJSON(path+"."+cmp.Or(name, field.Name()), field.Type())
			}
		}
	default:
		s.add("json %s %s", path, typ)
	}
}

func (s surface) addAPI(t *testing.T, code sources) {
	public := []string{"handoff/handoff", "handoff/rails", "handoff/lint", "handoff/templates"}
	for _, path := range public {
		pkg, err := code.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			if !token.IsExported(name) {
				continue
			}
			s.addObject(pkg.Name()+"."+name, pkg.Scope().Lookup(name), func(typ types.Type) string {
				return types.TypeString(withoutNames(typ), func(other *types.Package) string {
					if !code.standard[other.Path()] && !slices.Contains(public, other.Path()) {
						t.Errorf("%s.%s exposes a type of %s, which would bind us to it for good; use a type of the public packages or the standard library", pkg.Name(), name, other.Path())
					}
					return other.Name()
				})
			})
		}
	}
}

func (s surface) addObject(name string, object types.Object, show func(types.Type) string) {
	switch object := object.(type) {
	case *types.Const:
		s.add("go const %s %s = %s", name, show(object.Type()), object.Val().ExactString())
	case *types.Var:
		s.add("go var %s %s", name, show(object.Type()))
	case *types.Func:
		s.add("go func %s %s", name, show(object.Type()))
	case *types.TypeName:
		s.addType(name, object.Type(), show)
	}
}

func (s surface) addType(name string, typ types.Type, show func(types.Type) string) {
	if target := types.Unalias(typ); target != typ {
		s.add("go type %s = %s", name, show(target))
		return
	}
	if fields, ok := typ.Underlying().(*types.Struct); ok {
		s.add("go type %s struct", name)
		for field := range fields.Fields() {
			if field.Embedded() {
				s.add("go type %s embeds %s", name, show(field.Type()))
			} else if field.Exported() {
				s.add("go field %s.%s %s", name, field.Name(), show(field.Type()))
			}
		}
		if types.Comparable(typ) {
			s.add("go type %s is comparable", name)
		}
	} else {
		s.add("go type %s %s", name, show(typ.Underlying()))
	}
	for method := range types.NewMethodSet(types.NewPointer(typ)).Methods() {
		if f, receiver := method.Obj(), name; f.Exported() {
			if types.NewMethodSet(typ).Lookup(f.Pkg(), f.Name()) == nil {
				receiver = "(*" + name + ")"
			}
			s.add("go method %s.%s %s", receiver, f.Name(), show(f.Type()))
		}
	}
}

// withoutNames drops the names of parameters and results, which no caller depends on.
func withoutNames(typ types.Type) types.Type {
	signature, ok := typ.(*types.Signature)
	if !ok || signature.TypeParams() != nil {
		return typ
	}
	strip := func(tuple *types.Tuple) *types.Tuple {
		var bare []*types.Var
		for v := range tuple.Variables() {
			bare = append(bare, types.NewParam(token.NoPos, nil, "", withoutNames(v.Type())))
		}
		return types.NewTuple(bare...)
	}
	return types.NewSignatureType(nil, nil, nil, strip(signature.Params()), strip(signature.Results()), signature.Variadic())
}
