package wire

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
)

// Parse reads a document that is well formed and has exactly one root.
func Parse(document []byte) (*Element, error) {
	decoder := xml.NewDecoder(bytes.NewReader(document))
	top := &Element{}
	open := []*Element{top}
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		current := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			child := opened(token)
			current.Add(child)
			open = append(open, child)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			current.Text += string(token)
		case xml.Directive:
			return nil, errors.New("a document type is not allowed")
		}
	}
	if len(top.Children) != 1 || len(bytes.TrimSpace([]byte(top.Text))) > 0 {
		return nil, errors.New("a document has exactly one root element")
	}
	return top.Children[0], nil
}

func opened(start xml.StartElement) *Element {
	e := New(start.Name.Local)
	for _, attr := range start.Attr {
		switch attr.Name.Local {
		case "id":
			e.ID = attr.Value
		case "href":
			e.Href = attr.Value
		case "rel":
			e.Rel = attr.Value
		}
	}
	return e
}

// Document returns e as an XML document.
func (e *Element) Document() []byte {
	var out bytes.Buffer
	out.WriteString(`<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n")
	e.write(&out)
	return out.Bytes()
}

func (e *Element) write(out *bytes.Buffer) {
	out.WriteString("<" + e.Name)
	for _, attr := range [...][2]string{{"href", e.Href}, {"id", e.ID}, {"rel", e.Rel}} {
		if attr[1] != "" {
			out.WriteString(" " + attr[0] + `="`)
			_ = xml.EscapeText(out, []byte(attr[1])) // a buffer does not fail
			out.WriteByte('"')
		}
	}
	if e.Text == "" && len(e.Children) == 0 {
		out.WriteString("/>")
		return
	}
	out.WriteByte('>')
	_ = xml.EscapeText(out, []byte(e.Text))
	for _, child := range e.Children {
		child.write(out)
	}
	out.WriteString("</" + e.Name + ">")
}
