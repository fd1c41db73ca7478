grammar Declarations;

specification
    : 'use' ((',' nature=('intrinsic' | 'non_intrinsic'))? '::')? name
        (',' only='only' ':' renames? | ',' renames)?                                 # use
    | 'import' (',' ('none' | 'all') | (',' 'only' ':' | '::')? names)?               # importNames
    | 'implicit' 'none' ('(' names? ')')?                                             # implicitNone
    | 'implicit' implicitSpec (',' implicitSpec)*                                     # implicit
    | typeSpec ((',' attribute)* '::' | ',')? entities                                # declaration
    | 'type' ((',' typeAttribute)* '::')? name ('(' names ')')?                       # typeDefinition
    | ('sequence' | 'enum' ',' bindSpec)                                              # typeOption
    | 'enumerator' '::'? entities                                                     # enumerator
    | 'procedure' ('(' (typeSpec | face=name)? ')')? ((',' attribute)* '::')? entities # procedureDeclaration
    | 'generic' (',' attribute)? '::' genericSpec '=>' names                          # genericBinding
    | 'final' '::'? names                                                             # finalBinding
    | 'parameter' '(' entities ')'                                                    # parameter
    | access=('public' | 'private') ('::'? genericSpec (',' genericSpec)*)?           # access
    | 'pointer' crayPointer (',' crayPointer)*                                        # crayPointers
    | 'save'                                                                          # saveAll
    | 'dimension' '::'? entities                                                      # dimension
    | macroType ((',' attribute)* '::')? entities                                     # macroDeclaration
    | attribute '::'? (entity | blockName) (',' (entity | blockName))*                # attributeStatement
    | 'common' commonGroup (','? commonGroup)*                                        # common
    | 'namelist' blockName names (','? blockName names)*                              # namelist
    | 'equivalence' arguments (','? arguments)*                                       # equivalence
    | 'data' dataSet (','? dataSet)*                                                  # data
    | 'format' FORMAT_SPEC                                                            # format
    ;

renames     : rename (',' rename)* ;
rename      : genericSpec ('=>' genericSpec)? ;
genericSpec : name ('(' (operator | name) ')')? ;
operator
    : '=' | '**' | '*' | '/' | '+' | '-' | '//' | '==' | '/=' | '<' | '<=' | '>' | '>='
    | '.not.' | '.and.' | '.or.' | '.eqv.' | '.neqv.' | DEFINED_OP
    ;

// Without a kind the letters parse as one: `implicit real (a-h)`.
implicitSpec : typeSpec arguments? ;

typeSpec
    : base=('integer' | 'real' | 'complex' | 'logical' | 'character' | 'byte') (arguments | length)?
    | 'double' base=('precision' | 'complex')
    | base=('doubleprecision' | 'doublecomplex')
    | base=('type' | 'class') '(' (anyType | '*') ')'
    ;

anyType : typeSpec | name arguments? ;
length  : '*' (INT | NAME | '(' argument ')') ;

// A type that only the build defines, as a macro. The analyzer accepts it among declarations alone.
macroType : NAME arguments? ;

attribute
    : keyword=('allocatable' | 'asynchronous' | 'automatic' | 'contiguous' | 'deferred' | 'external' | 'intrinsic'
        | 'kind' | 'len' | 'non_overridable' | 'nopass' | 'optional' | 'parameter' | 'pointer' | 'private'
        | 'protected' | 'public' | 'save' | 'static' | 'target' | 'value' | 'volatile'
        | 'constant' | 'device' | 'managed' | 'pinned' | 'shared' | 'texture' | 'unified')
    | keyword='dimension' shape
    | keyword='codimension' coshape?
    | keyword='intent' '(' ('in' 'out'? | 'out' | 'inout') ')'
    | keyword='pass' ('(' name ')')?
    | keyword='attributes' '(' names ')'
    | bindSpec
    | keyword=NAME
    ;

typeAttribute : 'abstract' | 'public' | 'private' | 'extends' '(' name ')' | bindSpec ;
bindSpec      : 'bind' arguments ;
shape         : arguments | '(' '..' ')' ;
coshape       : '[' argument (',' argument)* ']' ;
entities      : entity (',' entity)* ;
entity        : name shape? coshape? length? (('=' | '=>') expr | '/' dataValues '/')? ;
crayPointer   : '(' name ',' entity ')' ;
blockName     : '/' name '/' ;
commonGroup   : (blockName | '/' '/' | '//')? member (',' member)* ;
member        : name shape? ;
dataSet       : primary (',' primary)* '/' dataValues '/' ;
dataValues    : dataValue (',' dataValue)* ;
dataValue     : ('+' | '-')? primary ('*' ('+' | '-')? primary)? ;
