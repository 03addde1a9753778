<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE language>
<language name="Octo" section="Assembler" version="1" kateversion="5.0" extensions="*.8o" priority="10" author="The adder authors" license="MIT">
  <highlighting>
    <contexts>
      <context name="source" attribute="Normal" lineEndContext="#stay">
        <RegExpr attribute="Comment" String="(?&lt;!\S)#.*"/>
        <RegExpr attribute="String" context="string" String="&quot;"/>
        <RegExpr attribute="Control" context="call" String="(?&lt;![^\s(,=])@(?:for|if|elif|each|section|def\s+\w[\w-]*)\("/>
        <RegExpr attribute="Generator" context="call" String="(?&lt;![^\s(,=])@[A-Za-z_][\w-]*\("/>
        <RegExpr attribute="Label" String="(?&lt;!\S)(?::\s+\S+)(?!\S)"/>
        <RegExpr attribute="Directive" String="(?&lt;!\S)(?::alias|:assert|:breakpoint|:byte|:calc|:call|:const|:macro|:monitor|:next|:org|:pointer|:proto|:stringmode|:unpack|(?i::dump-options|:else|:end|:if|:include|:segment|:unless))(?!\S)"/>
        <RegExpr attribute="Control" String="(?&lt;!\S)(?:;|@else|@end|again|begin|else|end|exit|if|jump|jump0|loop|return|then|while)(?!\S)"/>
        <RegExpr attribute="Instruction" String="(?&lt;!\S)(?:audio|bcd|bighex|buzzer|clear|delay|hex|hires|-key|key|load|loadflags|long|lores|native|pitch|plane|random|save|saveflags|scroll-down|scroll-left|scroll-right|scroll-up|sprite)(?!\S)"/>
        <RegExpr attribute="Register" String="(?&lt;!\S)(?:[vV][0-9A-Fa-f]|i)(?!\S)"/>
        <RegExpr attribute="Number" String="(?&lt;!\S)(?:[-+]?(?:0[xX][0-9A-Fa-f]+|0[bB][01]+|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?))(?!\S)"/>
        <RegExpr attribute="Constant" String="(?&lt;!\S)(?:HERE|PI|E|CALLS|CHAR|INDEX|VALUE|OCTO_\w+)(?!\S)"/>
        <RegExpr attribute="Function" String="(?&lt;!\S)(?:abs|ceil|cos|exp|floor|log|max|min|pow|sign|sin|sqrt|strlen|tan)(?!\S)"/>
        <RegExpr attribute="Operator" String="(?&lt;!\S)(?:[-+*/%&amp;|^~!&lt;&gt;=@]+|:=)(?!\S)"/>
        <RegExpr attribute="Name" String="\S+"/>
      </context>
      <context name="call" attribute="Normal" lineEndContext="#stay">
        <DetectChar attribute="Generator" char=")" context="#pop"/>
        <RegExpr attribute="String" context="string" String="&quot;"/>
        <RegExpr attribute="Control" context="call" String="@(?:if|each)\("/>
        <RegExpr attribute="Generator" context="call" String="@[A-Za-z_][\w-]*\("/>
        <RegExpr attribute="Normal" context="calc" String="\{"/>
        <RegExpr attribute="Comment" String="(?&lt;!\S)#.*"/>
        <RegExpr attribute="Parameter" String="[a-z_]+(?==)"/>
        <RegExpr attribute="Number" String="[-+]?(?:0[xX][0-9A-Fa-f]+|0[bB][01]+|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)(?![^\s,)])"/>
        <RegExpr attribute="Name" String="[^\s,()=&quot;]+"/>
      </context>
      <context name="calc" attribute="Normal" lineEndContext="#stay">
        <DetectChar attribute="Normal" char="}" context="#pop"/>
        <IncludeRules context="source"/>
      </context>
      <context name="string" attribute="String" lineEndContext="#stay">
        <DetectChar attribute="String" char="&quot;" context="#pop"/>
        <RegExpr attribute="Escape" String="\\."/>
      </context>
    </contexts>
    <itemDatas>
      <itemData name="Normal" defStyleNum="dsNormal" spellChecking="false"/>
      <itemData name="Comment" defStyleNum="dsComment"/>
      <itemData name="Constant" defStyleNum="dsConstant" spellChecking="false"/>
      <itemData name="Control" defStyleNum="dsControlFlow" spellChecking="false"/>
      <itemData name="Directive" defStyleNum="dsPreprocessor" spellChecking="false"/>
      <itemData name="Escape" defStyleNum="dsSpecialChar" spellChecking="false"/>
      <itemData name="Function" defStyleNum="dsBuiltIn" spellChecking="false"/>
      <itemData name="Generator" defStyleNum="dsExtension" spellChecking="false"/>
      <itemData name="Instruction" defStyleNum="dsKeyword" spellChecking="false"/>
      <itemData name="Label" defStyleNum="dsFunction" spellChecking="false"/>
      <itemData name="Name" defStyleNum="dsNormal" spellChecking="false"/>
      <itemData name="Number" defStyleNum="dsDecVal" spellChecking="false"/>
      <itemData name="Operator" defStyleNum="dsOperator" spellChecking="false"/>
      <itemData name="Parameter" defStyleNum="dsAttribute" spellChecking="false"/>
      <itemData name="Register" defStyleNum="dsDataType" spellChecking="false"/>
      <itemData name="String" defStyleNum="dsString"/>
    </itemDatas>
  </highlighting>
  <general>
    <comments>
      <comment name="singleLine" start="#"/>
    </comments>
  </general>
</language>
