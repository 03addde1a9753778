<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE language>
<language name="BeebAsm" section="Assembler" version="1" kateversion="5.0" extensions="*.6502" priority="10" author="The adder authors" license="MIT">
  <highlighting>
    <contexts>
      <context name="source" attribute="Normal" lineEndContext="#stay">
        <RegExpr attribute="Comment" String="[;\\].*"/>
        <RegExpr attribute="Label" String="\.@|\.[*^]?[A-Za-z_][A-Za-z0-9_]*[%$]?"/>
        <RegExpr attribute="Name" context="operand" String="[A-Za-z_][A-Za-z0-9_]*[%$]?(?=\s*=)"/>
        <RegExpr attribute="Control" context="operand" String="(?i:ELIF|ELSE|ENDIF|ENDMACRO|FOR|IF|MACRO|NEXT)\b|@(?:def|for|if|elif|else|end|section)\b"/>
        <RegExpr attribute="Directive" context="operand" String="(?i:ALIGN|ASM|ASSERT|CLEAR|COPYBLOCK|CPU|EQUB|EQUD|EQUS|EQUW|ERROR|GUARD|INCBIN|INCLUDE|MAPCHAR|ORG|PRINT|PUTBASIC|PUTFILE|PUTTEXT|RANDOMIZE|SAVE|SKIP|SKIPTO|SOURCELINE)\b"/>
        <RegExpr attribute="Instruction" context="operand" String="(?i:ADC|AND|ASL|BCC|BCS|BEQ|BIT|BMI|BNE|BPL|BRA|BRK|BVC|BVS|CLC|CLD|CLI|CLR|CLV|CMP|CPX|CPY|DEA|DEC|DEX|DEY|EOR|INA|INC|INX|INY|JMP|JSR|LDA|LDX|LDY|LSR|NOP|ORA|PHA|PHP|PHX|PHY|PLA|PLP|PLX|PLY|ROL|ROR|RTI|RTS|SBC|SEC|SED|SEI|STA|STX|STY|STZ|TAX|TAY|TRB|TSB|TSX|TXA|TXS|TYA|ALR|ANC|ARR|ASR|AXS|DCM|DCP|INS|ISB|ISC|LAE|LAS|LAX|LDS|RLA|RRA|SAX|SBX|SLO|SRE|BBR|BBS|RMB|SMB)\b"/>
        <RegExpr attribute="Generator" context="operand" String="@[A-Za-z_][A-Za-z0-9_]*[%$]?"/>
        <RegExpr attribute="Name" context="operand" String="[A-Za-z_][A-Za-z0-9_]*[%$]?"/>
        <RegExpr attribute="Number" context="operand" String="[&amp;$][0-9A-Fa-f]+|\d[\d.]*"/>
        <RegExpr attribute="String" context="operand" String="&quot;(?:[^&quot;]|&quot;&quot;)*&quot;?"/>
      </context>
      <context name="operand" attribute="Normal" lineEndContext="#pop">
        <AnyChar String=":;\{}" context="#pop" lookAhead="true"/>
        <RegExpr attribute="String" String="&quot;(?:[^&quot;]|&quot;&quot;)*&quot;?"/>
        <RegExpr attribute="Character" String="'.'"/>
        <RegExpr attribute="Label" String="@[-+]"/>
        <RegExpr attribute="Control" String="@(?:if|each)\b"/>
        <RegExpr attribute="Generator" String="@[A-Za-z_][A-Za-z0-9_]*[%$]?"/>
        <RegExpr attribute="Number" String="[&amp;$][0-9A-Fa-f][0-9A-Fa-f_]*|(?&lt;![\w)\]])%[01][01_]*|(?:\d[\d_]*\.?\d*|\.\d+)(?:[Ee][-+]?\d+)?"/>
        <RegExpr attribute="Function" String="(?i:ABS|ACS|ASC|ASN|ATN|COS|DEG|EVAL|EXP|HI|INT|LEN|LN|LO|LOG|NOT|RAD|RND|SGN|SIN|SQR|TAN|VAL|(?:CHR|LEFT|LOWER|MID|RIGHT|STRING|TIME|UPPER)\$|STR\$~?)(?=\()"/>
        <RegExpr attribute="Operator" String="(?i:AND|DIV|EOR|MOD|OR)\b"/>
        <RegExpr attribute="Constant" String="(?:TRUE|FALSE|PI|CPU)\b|P%|(?:TIME|FILELINE|CALLSTACK)\$"/>
        <RegExpr attribute="Register" String="(?:(?:(?&lt;=,)|(?&lt;=, ))[XYxy]|(?&lt;=[A-Za-z] )[Aa])(?=\s*(?:[:;\\)}]|$))"/>
        <RegExpr attribute="Parameter" String="(?:(?&lt;=,)|(?&lt;=, ))[a-z_]+(?==[^=])"/>
        <RegExpr attribute="Name" String="[A-Za-z_][A-Za-z0-9_]*[%$]?(?:\.[A-Za-z_][A-Za-z0-9_]*[%$]?)*"/>
        <RegExpr attribute="Operator" String="[-+*/%^&lt;&gt;=!?#~]"/>
      </context>
    </contexts>
    <itemDatas>
      <itemData name="Normal" defStyleNum="dsNormal" spellChecking="false"/>
      <itemData name="Character" defStyleNum="dsChar" spellChecking="false"/>
      <itemData name="Comment" defStyleNum="dsComment"/>
      <itemData name="Constant" defStyleNum="dsConstant" spellChecking="false"/>
      <itemData name="Control" defStyleNum="dsControlFlow" spellChecking="false"/>
      <itemData name="Directive" defStyleNum="dsPreprocessor" spellChecking="false"/>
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
      <comment name="singleLine" start="\"/>
    </comments>
  </general>
</language>
