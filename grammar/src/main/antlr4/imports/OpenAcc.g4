// OpenACC 3.4, without the sentinel. Which clause may stand on which directive is checked on the model, where
// the message can say more than a syntax error.
grammar OpenAcc;

directive
    : ( 'end' directiveName
      | 'cache' '(' modifiers? variables ')'
      | 'compare' '(' variables ')'
      | 'wait' ('(' waitArgument ')')? clauses
      | 'routine' ('(' names ')')? clauses
      | directiveName clauses
      ) EOF
    ;

directiveName
    : ('parallel' | 'serial' | 'kernels') 'loop'?
    | ('enter' | 'exit')? 'data'
    | 'atomic' atomicKind=('read' | 'write' | 'update' | 'capture')?
    | 'host_data' | 'loop' | 'declare' | 'init' | 'shutdown' | 'set' | 'update'
    ;

clauses : (','? clause)* ;

clause
    : keyword=('copy' | 'copyin' | 'copyout' | 'create' | 'pcopy' | 'pcopyin' | 'pcopyout' | 'pcreate'
        | 'present_or_copy' | 'present_or_copyin' | 'present_or_copyout' | 'present_or_create' | 'cache')
        '(' modifiers? variables ')'
    | keyword=('present' | 'no_create' | 'deviceptr' | 'attach' | 'detach' | 'delete' | 'private' | 'firstprivate'
        | 'use_device' | 'device_resident' | 'link' | 'host' | 'device' | 'managed') '(' variables ')'
    | keyword='reduction' '(' reductionOperator ':' variables ')'
    | keyword='self' ('(' variable (',' variable)* ')' | '(' expr ')')?
    | keyword='async' ('(' expr ')')?
    | keyword='wait' ('(' waitArgument ')')?
    | keyword=('if' | 'num_workers' | 'vector_length' | 'device_num' | 'default_async' | 'bind' | 'unroll')
        '(' expr ')'
    | keyword='num_gangs' '(' expr (',' expr)* ')'
    | keyword=('gang' | 'worker' | 'vector') ('(' size (',' size)* ')')?
    | keyword=('collapse' | 'tile') '(' size (',' size)* ')'
    | keyword=('device_type' | 'dtype') '(' ('*' | names) ')'
    | keyword='default' '(' choice=('none' | 'present') ')'
    | keyword=('seq' | 'independent' | 'auto' | 'finalize' | 'if_present' | 'nohost' | 'shortloop')
    ;

modifiers         : modifier (',' modifier)* ':' ;
modifier          : 'always' | 'alwaysin' | 'alwaysout' | 'capture' | 'readonly' | 'zero' ;
variables         : variable (',' variable)* ;
variable          : designator | blockName ;
size              : (label=('num' | 'dim' | 'static' | 'length' | 'force') ':')? (expr | '*') ;
waitArgument      : ('devnum' ':' device=expr ':')? ('queues' ':')? queues+=expr (',' queues+=expr)* ;
reductionOperator : '+' | '-' | '*' | 'max' | 'min' | 'iand' | 'ior' | 'ieor' | '.and.' | '.or.' | '.eqv.' | '.neqv.' ;
