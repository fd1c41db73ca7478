package dev.acclint.grammar;

import java.util.ArrayList;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;

/** A node of the parse tree. Most have one child or two, and ANTLR would make room for ten. */
public class LeanContext extends ParserRuleContext {
  public LeanContext() {}

  public LeanContext(ParserRuleContext parent, int invokingState) {
    super(parent, invokingState);
  }

  @Override
  public final <T extends ParseTree> T addAnyChild(T child) {
    if (children == null) {
      children = new ArrayList<>(4);
    }
    children.add(child);
    return child;
  }

  /** A name is its one token, and has no child for it. */
  @Override
  public final String getText() {
    return this instanceof FortranParser.NameContext ? start.getText() : super.getText();
  }
}
