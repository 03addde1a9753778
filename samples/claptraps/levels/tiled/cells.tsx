<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="Cells" tilewidth="16" tileheight="16" tilecount="56" columns="8" backgroundcolor="#000000">
 <image source="../../art/tiles.png" width="128" height="112"/>
 <tile id="7" type="Transporter">
  <properties>
   <property name="to" type="object" value="0"/>
  </properties>
 </tile>
 <tile id="27" type="Dave">
  <properties>
   <property name="frogs" type="int" value="1"/>
  </properties>
 </tile>
 <tile id="31" type="Pad"/>
</tileset>
