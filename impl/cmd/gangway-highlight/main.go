// Command gangway-highlight finds the colours of source text for the viewer. It is a program of its
// own because chroma loads some hundred lexers at start, which every gangway command would wait for.
//
// It takes a file's name as its argument and UTF-8 text on stdin. For each stretch of the text it
// prints a line: the length in bytes, a space, and a class of viewer.css or nothing.
package main

import (
	"bufio"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// classes gives a token's class by its type, its subcategory or its category.
var classes = map[chroma.TokenType]string{
	chroma.Keyword: "k", chroma.OperatorWord: "k", chroma.CommentPreproc: "k",
	chroma.KeywordType: "t", chroma.NameClass: "t", chroma.NameTag: "t", chroma.GenericInserted: "t",
	chroma.NameFunction: "f", chroma.NameDecorator: "f", chroma.GenericHeading: "f", chroma.GenericSubheading: "f",
	chroma.LiteralNumber: "n", chroma.KeywordConstant: "n", chroma.NameBuiltin: "n", chroma.NameAttribute: "n",
	chroma.LiteralString: "s", chroma.Comment: "c", chroma.GenericDeleted: "k",
}

func classOf(kind chroma.TokenType) string {
	for _, general := range []chroma.TokenType{kind, kind.SubCategory(), kind.Category()} {
		if class, has := classes[general]; has {
			return class
		}
	}
	return ""
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: gangway-highlight NAME < TEXT; the viewer of `gangway ui` runs it")
	}
	if lexer := lexers.Match(os.Args[1]); lexer != nil {
		if err := highlight(lexer); err != nil {
			log.Fatal(err)
		}
	}
}

func highlight(lexer chroma.Lexer) error {
	text, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	next, err := lexer.Tokenise(&chroma.TokeniseOptions{State: "root"}, string(text))
	if err != nil {
		return err
	}
	out := bufio.NewWriter(os.Stdout)
	length, class := 0, ""
	for token := next(); token != chroma.EOF; token = next() {
		if own := classOf(token.Type); own != class {
			fmt.Fprintln(out, length, class)
			length, class = 0, own
		}
		length += len(token.Value)
	}
	fmt.Fprintln(out, length, class)
	return out.Flush()
}
