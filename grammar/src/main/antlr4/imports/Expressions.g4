grammar Expressions;

// One left-recursive rule: a rule per precedence level builds much deeper trees.
expr
    : primary
    | op=DEFINED_OP expr
    | <assoc=right> expr op='**' expr
    | expr op=('*' | '/') expr
    | op=('+' | '-') expr
    | expr op=('+' | '-') expr
    | expr op='//' expr
    | expr op=('==' | '/=' | '<' | '<=' | '>' | '>=') expr
    | op='.not.' expr
    | expr op='.and.' expr
    | expr op='.or.' expr
    | expr op=('.eqv.' | '.neqv.') expr
    | expr op=DEFINED_OP expr
    ;

primary
    : designator
    | literal=(INT | REAL | BOZ | LOGICAL)
    | literal=STRING arguments?
    | group
    | constructor
    ;

// A parenthesised expression, a complex literal or an implied do.
group       : '(' expr (',' expr)* (',' loopControl)? ')' ;
loopControl : (typeSpec '::')? name '=' expr ',' expr (',' expr)? ;
constructor : '(/' items '/)' | '[' items ']' ;
items       : (anyType '::')? (expr (',' expr)*)? ;

designator : name selector* ;
selector   : arguments | '%' name | '[' argument (',' argument)* ']' ;
arguments  : '(' (argument (',' argument)*)? ')' ;

// An actual argument, a subscript, a bound or a keyword specifier.
argument
    : (name '=')? (low=expr range? | range | star='*' INT? | '%' byWhat=name '(' low=expr ')')
    ;

range : ':' (high=expr | star='*')? (':' step=expr)? | '::' step=expr ;

names : name (',' name)* ;

// Every token that is a word, so a new keyword needs no entry here.
name
    : ~(INT | REAL | STRING | BOZ | LOGICAL | DEFINED_OP | FORMAT_SPEC | ASSIGNMENT | INVALID
        | '(' | ')' | '(/' | '/)' | '[' | ']' | ',' | ':' | '::' | '=' | '=>' | '%' | '..' | '<<<' | '>>>'
        | '**' | '*' | '/' | '+' | '-' | '//' | '==' | '/=' | '<' | '<=' | '>' | '>='
        | '.not.' | '.and.' | '.or.' | '.eqv.' | '.neqv.')
    ;
