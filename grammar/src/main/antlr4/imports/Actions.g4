grammar Actions;

action
    : ASSIGNMENT designator op=('=' | '=>') expr                                             # assignment
    | 'call' designator ('<<<' argument (',' argument)* '>>>' arguments?)?                   # call
    | 'if' '(' expr ')' (then='then' | INT ',' INT ',' INT | action)                         # ifStatement
    | 'where' '(' expr ')' action?                                                           # where
    | 'forall' concurrentHeader action?                                                      # forall
    | ('go' 'to' | 'goto') (INT | labels ','? expr | name (','? labels)?)                    # goTo
    | 'assign' INT 'to' name                                                                 # assignLabel
    | keyword=('exit' | 'cycle') name?                                                       # leaveLoop
    | 'return' expr?                                                                         # returnStatement
    | 'continue'                                                                             # continueStatement
    | (('error'? 'stop' | 'errorstop' | 'pause') expr? (',' argument)? | 'fail' 'image')     # stop
    | keyword=('allocate' | 'deallocate' | 'nullify') '(' (anyType '::')? argument (',' argument)* ')' # allocation
    | ioKeyword arguments ','? (expr (',' expr)*)?                                           # inputOutput
    | (ioKeyword | 'print') (expr | '*') (',' expr)*                                         # shortInputOutput
    | ('sync' ('all' | 'images' | 'memory' | 'team') | 'event' ('post' | 'wait') | 'form' 'team'
        | 'lock' | 'unlock') arguments?                                                      # imageControl
    ;

ioKeyword
    : 'read' | 'write' | 'open' | 'close' | 'inquire' | 'rewind' | 'backspace' | 'endfile' | 'end' 'file'
    | 'flush' | 'wait' | 'encode' | 'decode'
    ;

labels : '(' INT (',' INT)* ')' ;

construct
    : 'do' INT? ','? (loopControl | 'while' '(' expr ')' | 'concurrent' concurrentHeader locality*)? # loop
    | 'dowhile' '(' expr ')'                                                                 # joinedWhile
    | ('else' 'if' | 'elseif') '(' expr ')' 'then' name?                                     # elseIf
    | ('else' 'where' | 'elsewhere') ('(' expr ')')? name?                                   # elseWhere
    | 'else' name?                                                                           # elseBranch
    | ('select' 'case' | 'selectcase') '(' expr ')'                                          # selectCase
    | ('select' ('type' | 'rank') | 'selecttype' | 'selectrank') '(' association ')'         # selectType
    | ('case' | 'rank') (arguments | 'default') name?                                        # caseBranch
    | (('type' | 'class') 'is' '(' anyType ')' | 'class' 'default') name?                    # typeGuard
    | 'associate' '(' association (',' association)* ')'                                     # associate
    | keyword='block'                                                                        # block
    | (keyword='critical' arguments? | 'change' keyword='team' '(' expr (',' association)* ')') # imageBlock
    ;

association       : (name '=>')? expr ;
concurrentHeader  : '(' (typeSpec '::')? concurrentControl (',' concurrentControl)* (',' expr)? ')' ;
concurrentControl : name '=' expr ':' expr (':' expr)? ;
locality
    : ('local' | 'local_init' | 'shared') '(' names ')'
    | 'default' '(' 'none' ')'
    | 'reduce' '(' reductionOperator ':' names ')'
    ;
